#include "worker/serve.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace nearhit::kit {
namespace {

std::string field(const char* text) {
  std::string result = text != nullptr ? text : "";
  std::ranges::replace_if(
      result, [](char c) { return c == '\t' || c == '\n'; }, ' ');
  return result;
}

std::string announce(const nearhit_function& f) {
  // The other members of another version may lie anywhere.
  if (f.abi_version != NEARHIT_ABI_VERSION_2) return std::to_string(f.abi_version);
  return std::to_string(f.abi_version) + '\t' + std::to_string(f.answer_kind) + '\t' +
         field(f.name) + '\t' + field(f.query) + '\t' + field(f.precision) + '\t' +
         field(f.contract);
}

/// Takes the next number off a request.
template <class T>
T take(std::string_view& request) {
  T value{};
  const char* end = std::from_chars(request.begin(), request.end(), value).ptr;
  request.remove_prefix(std::min<std::size_t>(end + 1 - request.data(), request.size()));
  return value;
}

struct ShapeStorage {
  std::vector<uint32_t> ring_ends;
  std::vector<double> numbers;
};

nearhit_shape take_shape(std::string_view& request, ShapeStorage& storage) {
  const auto points = take<uint32_t>(request);
  const auto rings = take<uint32_t>(request);
  storage.ring_ends.resize(rings);
  storage.numbers.resize(2 * std::size_t{points} + 1);
  for (uint32_t& end : storage.ring_ends) end = take<uint32_t>(request);
  for (double& value : storage.numbers) value = take<double>(request);
  return {storage.numbers.data(), storage.ring_ends.data(), points, rings};
}

std::string reply_line(const NativeResult& result) {
  if (result.error != nullptr) return "error " + field(result.error);
  const nearhit_answer& answer = result.answer.head;
  std::string line = std::to_string(answer.outcome) + (result.inexact ? " 1" : " 0") +
                     (result.out_of_range ? " 1 " : " 0 ") + std::to_string(answer.count);
  for (const double value : numbers_of(result.answer)) {
    std::array<char, 32> text{' '};
    line.append(text.data(), std::to_chars(&text[1], text.end(), value).ptr);
  }
  return line;
}

}  // namespace

int serve(Entry entry) {
  std::fenv_t mode;
  std::fegetenv(&mode);
  std::fesetenv(FE_DFL_ENV);
  std::FILE* requests = fdopen(kRequestDescriptor, "r");
  std::FILE* replies = fdopen(kReplyDescriptor, "w");
  if (requests == nullptr || replies == nullptr) {
    std::fputs("This program is for nearhit to start.\n", stderr);
    return 2;
  }
  // Flushed line by line, so that a crash loses no earlier answer.
  const auto reply = [&](const std::string& line) {
    std::fprintf(replies, "%s\n", line.c_str());
    std::fflush(replies);
  };

  constexpr uint32_t kMostFunctions = 10000;  // in case the list never ends
  std::vector<const nearhit_function*> functions;
  for (uint32_t i = 0; i < kMostFunctions && entry(i) != nullptr; ++i) {
    functions.push_back(entry(i));
    reply(announce(*functions.back()));
  }
  reply("ready");

  char* line = nullptr;
  std::size_t capacity = 0;
  std::array<ShapeStorage, 2> storage;
  std::vector<nearhit_operation> operations;
  for (ssize_t size = 0; (size = getline(&line, &capacity, requests)) > 0;) {
    std::string_view request(line, size);
    const nearhit_function& function = *functions.at(take<std::size_t>(request));
    nearhit_scene scene{
        {{}, {}, take<double>(request), {take<double>(request), take<double>(request)}},
        nullptr,
        0};
    nearhit_case& input = scene.head;
    input.a = take_shape(request, storage[0]);
    input.b = take_shape(request, storage[1]);
    operations.resize(scene.count = take<uint32_t>(request));
    for (nearhit_operation& operation : operations) {
      operation = {take<uint32_t>(request), take<uint32_t>(request), {}};
      for (double& value : operation.numbers) value = take<double>(request);
    }
    scene.operations = operations.data();
    reply(reply_line(call_native(function, input, &mode)));
  }
  std::free(line);
  return 0;
}

}  // namespace nearhit::kit

// A sorted list of indices as short text: the gaps between them in a Rice code, six bits a letter.
// It takes about a bit a case when half of them fail, and two letters a failure when few do.
#include <bit>

#include "store/ledger_json.hpp"
#include "system/errors.hpp"

namespace nearhit::kit {
namespace {

constexpr std::string_view kLetters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr unsigned kLetterBits = 6;

}  // namespace

// The first letter is k. Each gap is then gap / 2^k in ones, a zero, and its k low bits.
std::string encode_indices(const std::vector<std::uint64_t>& indices) {
  if (indices.empty()) return "";
  const std::uint64_t mean_gap = (indices.back() + 1 - indices.size()) / indices.size();
  const auto k = static_cast<unsigned>(std::bit_width(mean_gap / 2));
  std::vector<bool> bits;
  std::uint64_t next = 0;
  for (const std::uint64_t index : indices) {
    const std::uint64_t gap = index - next;
    bits.insert(bits.end(), gap >> k, true);
    bits.push_back(false);
    for (unsigned bit = 0; bit < k; ++bit) bits.push_back(((gap >> bit) & 1U) != 0);
    next = index + 1;
  }
  std::string text(1, kLetters[k]);
  for (std::size_t at = 0; at < bits.size(); at += kLetterBits) {
    unsigned letter = 0;
    for (unsigned bit = 0; bit < kLetterBits && at + bit < bits.size(); ++bit) {
      letter |= (bits[at + bit] ? 1U : 0U) << bit;
    }
    text += kLetters[letter];
  }
  return text;
}

std::vector<std::uint64_t> decode_indices(std::string_view text, std::uint64_t count) {
  const auto letter = [&](std::size_t place) {
    const std::size_t value =
        place < text.size() ? kLetters.find(text[place]) : std::string_view::npos;
    if (value == std::string_view::npos)
      throw InputError("a list of cases is cut short or garbled");
    return value;
  };
  std::size_t at = kLetterBits;
  const auto next_bit = [&] {
    const std::uint64_t bit = (letter(at / kLetterBits) >> (at % kLetterBits)) & 1U;
    ++at;
    return bit;
  };
  std::vector<std::uint64_t> indices;
  for (std::uint64_t next = 0; indices.size() < count; ++next) {
    const std::size_t k = letter(0);
    while (next_bit() != 0) next += std::uint64_t{1} << k;
    for (unsigned bit = 0; bit < k; ++bit) next += next_bit() << bit;
    indices.push_back(next);
  }
  if (encode_indices(indices) != text) throw InputError("a list of cases is garbled");
  return indices;
}

}  // namespace nearhit::kit

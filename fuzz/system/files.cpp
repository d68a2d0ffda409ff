#include "system/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "system/encoding.hpp"
#include "system/errors.hpp"
#include "system/interrupt.hpp"

namespace nearhit::kit {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const Path& path, std::string_view action, int error) {
  throw InputError(
      fmt::format("{}: cannot {}: {}", display_name(path), action, std::strerror(error)));
}

/// Returns an errno, or 0.
int write_all(const Path& path, std::string_view content, bool durable) {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (file < 0) return errno;
  int error = 0;
  while (!content.empty() && error == 0) {
    const ssize_t size = write(file, content.data(), content.size());
    if (size >= 0) content.remove_prefix(size);
    if (size < 0 && errno != EINTR) error = errno;
  }
  if (error == 0 && durable && fsync(file) != 0) error = errno;
  return close(file) != 0 && error == 0 ? errno : error;
}

/// Files that are yet to take the place of their targets. Whatever stops that, none is left.
struct Drafts {
  std::vector<std::pair<Path, Path>> moves;
  ~Drafts() {
    for (const auto& move : moves) unlink(move.first.c_str());
  }
};

}  // namespace

std::string display_name(const Path& path) {
  return path == "-" ? "standard input" : path.string();
}

std::string read_file(const Path& path) {
  const int file = path == "-" ? dup(0) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) fail(path, "read", errno);
  std::string content;
  if (struct stat status{}; fstat(file, &status) == 0 && S_ISREG(status.st_mode)) {
    content.reserve(status.st_size);
  }
  std::array<char, 1 << 16> buffer;
  ssize_t size = 0;
  while ((size = read(file, buffer.data(), buffer.size())) > 0) content.append(buffer.data(), size);
  const int error = errno;
  close(file);
  stop_if_interrupted();
  if (size < 0) fail(path, "read", error);
  return content;
}

std::string read_text(const Path& path, const std::string& encoding) {
  return to_utf8(read_file(path), display_name(path), encoding);
}

void write_files(const std::vector<File>& files, Sync sync) {
  Drafts drafts;
  for (const File& file : files) {
    std::error_code ignored;
    const fs::file_status status = fs::status(file.path, ignored);
    int error = 0;
    if (fs::exists(status) && !fs::is_regular_file(status)) {
      // A device or a pipe must not be replaced. A folder fails here.
      error = write_all(file.path, file.content, false);
    } else {
      const Path target = fs::exists(status) ? fs::canonical(file.path) : file.path;
      const Path draft =
          target.parent_path() / fmt::format(".{}.{}.part", target.filename().string(), getpid());
      drafts.moves.emplace_back(draft, target);
      error = write_all(draft, file.content, sync == Sync::yes);
      if (fs::exists(status)) fs::permissions(draft, status.permissions(), ignored);
    }
    if (error != 0) fail(file.path, "write", error);
  }
  for (const auto& [draft, target] : drafts.moves) {
    if (std::rename(draft.c_str(), target.c_str()) != 0) fail(target, "write", errno);
  }
  drafts.moves.clear();
}

void make_folder(const Path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail(folder, "make this folder", error.value());
  if (access(folder.c_str(), W_OK) != 0) fail(folder, "write", errno);
}

ScratchFolder::ScratchFolder() {
  std::string pattern = fs::absolute(fs::temp_directory_path() / "nearhit-XXXXXX");
  if (mkdtemp(pattern.data()) == nullptr) fail(pattern, "make this folder", errno);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace nearhit::kit

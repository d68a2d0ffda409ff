// Reading files, and writing them whole or not at all. Failures throw InputError.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace nearhit::kit {

using Path = std::filesystem::path;

/// The bytes of a file, or of standard input for "-".
std::string read_file(const Path& path);

/// The same, through to_utf8.
std::string read_text(const Path& path, const std::string& encoding = "");

/// The name of an input in a message.
std::string display_name(const Path& path);

struct File {
  Path path;
  std::string content;
};

/// Whether to wait for the disk, so that a power cut cannot leave a file empty either.
enum class Sync : bool { no, yes };

/// No file is replaced until all have been written out.
void write_files(const std::vector<File>& files, Sync sync = Sync::yes);

void make_folder(const Path& folder);

/// A temporary folder, removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  [[nodiscard]] const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace nearhit::kit

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace fray::kit {

// From the root of the checkout, such as "server/packs/primer".
std::filesystem::path source_path(std::string_view relative);
std::string program_path(std::string_view name);

// A new folder, removed with all that it holds.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ / name; }
  // Makes the folders on the way, and returns the file's path.
  std::string write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

std::string read_whole(const std::filesystem::path& path);

}  // namespace fray::kit

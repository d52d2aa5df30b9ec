#include "fray/kit/paths.hpp"

#include <cstdlib>
#include <limits>

#include "fray/support/files.hpp"

namespace fray::kit {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(FRAY_SOURCE_FOLDER) / relative; }
std::string program_path(std::string_view name) { return fs::path(FRAY_PROGRAM_FOLDER) / name; }

TempFolder::TempFolder() {
  std::string name = fs::temp_directory_path() / "fray-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw FileError(name, "cannot be created");
  path_ = name;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TempFolder::write(std::string_view name, std::string_view content) const {
  const fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  replace_file(file, content);
  return file;
}

std::string read_whole(const fs::path& path) { return read_file(path, std::numeric_limits<std::size_t>::max()); }

}  // namespace fray::kit

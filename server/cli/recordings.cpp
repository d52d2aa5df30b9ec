#include "recordings.hpp"

#include <algorithm>

#include "fray/support/files.hpp"

namespace fray::cli {

namespace fs = std::filesystem;

std::vector<fs::path> find_recordings(const std::vector<std::string>& paths) {
  std::vector<fs::path> found;
  for (const std::string& path : paths) {
    if (!fs::is_directory(path)) {
      found.emplace_back(path);
      continue;
    }
    const auto before = std::ssize(found);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
      if (entry.path().extension() == ".fray" && !entry.is_directory()) found.push_back(entry.path());
    }
    if (std::ssize(found) == before) throw FileError(path, "no recordings (*.fray) found");
    std::sort(found.begin() + before, found.end());
  }
  return found;
}

}  // namespace fray::cli

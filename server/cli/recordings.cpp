#include "recordings.hpp"

#include <algorithm>
#include <set>

#include "fray/support/files.hpp"

namespace fray::cli {

namespace fs = std::filesystem;

bool has_extension(const fs::path& file, std::string_view extension) {
  return std::ranges::equal(file.extension().string(), extension, {},
                            [](unsigned char letter) { return std::tolower(letter); });
}

std::vector<fs::path> files_under(const fs::path& folder, std::initializer_list<std::string_view> extensions) {
  std::vector<fs::path> found;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const auto fits = [&](std::string_view extension) { return has_extension(entry.path(), extension); };
    // macOS leaves `._NAME` beside each file that it copies to another file system.
    const bool is_litter = entry.path().filename().string().starts_with("._");
    if (std::ranges::any_of(extensions, fits) && !entry.is_directory() && !is_litter) found.push_back(entry.path());
  }
  std::ranges::sort(found);
  return found;
}

std::vector<fs::path> find_recordings(const std::vector<std::string>& paths) {
  std::vector<fs::path> found;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    const std::vector<fs::path> files =
        fs::is_directory(path) ? files_under(path, {".fray"}) : std::vector<fs::path>{path};
    if (files.empty()) throw FileError(path, "no recordings (*.fray) found");
    for (const fs::path& file : files) {
      std::error_code unresolved;
      const fs::path real = canonical(file, unresolved);
      if (unresolved || seen.insert(real).second) found.push_back(file);
    }
  }
  return found;
}

}  // namespace fray::cli

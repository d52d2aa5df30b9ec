#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fray::cli {

// In either case, as Windows has it.
bool has_extension(const std::filesystem::path& file, std::string_view extension);

// At any depth, in order.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                               std::initializer_list<std::string_view> extensions);

// The files named, and the *.fray files anywhere under the folders named, each once. Throws on a folder that has none.
std::vector<std::filesystem::path> find_recordings(const std::vector<std::string>& paths);

}  // namespace fray::cli

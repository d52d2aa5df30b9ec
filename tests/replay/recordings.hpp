#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "fray/kit/paths.hpp"
#include "fray/replay/timeline.hpp"
#include "fray/replay/verify.hpp"

namespace fray::replay {

using PackPointer = std::shared_ptr<const content::Pack>;

inline std::string replaced(std::string text, std::string_view old, std::string_view with, std::size_t from = 0) {
  return text.replace(text.find(old, from), old.size(), with);
}

inline Report verified(const std::string& recording, const PackPointer& pack = nullptr) {
  std::istringstream in(recording);
  return verify(in, pack);
}

// The recordings in tests/replays of that version of the rules.
inline std::vector<std::filesystem::path> corpus_of(int version) {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(kit::source_path("tests/replays"))) {
    if (entry.path().extension() != ".fray") continue;
    std::string header;
    std::getline(std::ifstream(entry.path(), std::ios::binary), header);
    if (header.find("\"rules\":" + std::to_string(version) + ',') != std::string::npos) files.push_back(entry.path());
  }
  EXPECT_FALSE(files.empty()) << "no recordings of version " << version;
  std::ranges::sort(files);
  return files;
}

inline TimelinePointer timeline_of(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  return read_timeline(in);
}

}  // namespace fray::replay

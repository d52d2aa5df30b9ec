#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace fray {

class FileError : public std::runtime_error {
 public:
  FileError(const std::filesystem::path& path, std::string_view cause);
};

std::ifstream open_file(const std::filesystem::path& path);

// Reads no more than `most_bytes`, so that a caller can refuse a huge file without holding it.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

// A failure leaves the old file as it was.
void replace_file(const std::filesystem::path& path, std::string_view content);

inline std::string_view without_byte_order_mark(std::string_view text) {
  while (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return text;
}

}  // namespace fray

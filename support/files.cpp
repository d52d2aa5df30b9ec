#include "fray/support/files.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <unistd.h>

#include "fray/support/text.hpp"

namespace fray {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

void refuse_special_file(const std::filesystem::path& path) {
  std::error_code ignored;
  const auto status = std::filesystem::status(path, ignored);
  if (exists(status) && !is_regular_file(status)) throw FileError(path, "not a regular file");
}

}  // namespace

FileError::FileError(const std::filesystem::path& path, std::string_view cause)
    : std::runtime_error(fmt::format("{}: {}", printable(path.string()), cause)) {}

std::ifstream open_file(const std::filesystem::path& path) {
  refuse_special_file(path);
  std::ifstream file(path, std::ios::binary);
  if (!file) throw FileError(path, last_error());
  return file;
}

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes) {
  std::ifstream file = open_file(path);
  std::string content(std::min<std::size_t>(file_size(path), most_bytes), '\0');
  if (!file.read(content.data(), std::ssize(content))) throw FileError(path, last_error());
  return content;
}

void replace_file(const std::filesystem::path& path, std::string_view content) {
  refuse_special_file(path);
  const std::filesystem::path draft = fmt::format("{}.{}.tmp", path.string(), getpid());
  std::ofstream file(draft, std::ios::binary);
  file << content;
  file.close();
  if (!file || std::rename(draft.c_str(), path.c_str()) != 0) {
    const std::string cause = last_error();
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    throw FileError(path, cause);
  }
}

}  // namespace fray

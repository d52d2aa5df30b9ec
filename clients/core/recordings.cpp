#include "fray/client/recordings.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "fray/client/detail/user_folder.hpp"
#include "fray/support/files.hpp"

namespace fray::client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_recording_mib = 512;
constexpr std::size_t longest_name = 100;
constexpr int most_copies = 1000;

std::string safe_name(std::string_view name) {
  std::string safe;
  for (const char letter : name.substr(0, longest_name)) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9')) {
      safe += letter;
    } else if (!safe.empty() && safe.back() != '-') {
      safe += '-';
    }
  }
  if (safe.ends_with('-')) safe.pop_back();
  return safe.empty() ? "match" : safe;
}

// False if anything has that name, even a link that leads nowhere.
bool claim(const fs::path& path) {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file >= 0) close(file);
  if (file < 0 && errno != EEXIST) throw FileError(path, std::generic_category().message(errno));
  return file >= 0;
}

}  // namespace

void RecordingDownload::take(const protocol::message::Ok& part) {
  if (text_.size() + part.text.size() > most_recording_mib << 20U)
    throw std::runtime_error(fmt::format("the recording is larger than {} MiB", most_recording_mib));
  text_ += part.text;
  next_.value().after = part.next;
  if (part.next.empty()) next_.reset();
}

fs::path recording_folder() { return detail::user_folder("XDG_DATA_HOME", ".local/share", "fray/recordings"); }

fs::path save_recording(const fs::path& folder, std::string_view name, std::string_view text) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) throw FileError(folder, error.message());
  const std::string stem = safe_name(name);
  for (int copy = 1; copy <= most_copies; ++copy) {
    fs::path path = folder / (copy == 1 ? stem + ".fray" : fmt::format("{}-{}.fray", stem, copy));
    if (!claim(path)) continue;
    try {
      replace_file(path, text);
    } catch (const FileError&) {
      fs::remove(path, error);
      throw;
    }
    return path;
  }
  throw FileError(folder, fmt::format("it has {} copies of this recording already", most_copies));
}

}  // namespace fray::client

#pragma once

#include <filesystem>

#include "fray/protocol/messages.hpp"
#include "fray/protocol/requests.hpp"

namespace fray::client {

// A finished match's recording, which comes in parts. `Client::recording` does all this in one call that waits.
class RecordingDownload {
 public:
  explicit RecordingDownload(std::string code) : next_({.match = std::move(code), .after = {}}) {}

  // What to send next. Empty once the text is whole.
  const std::optional<protocol::request::Recording>& next() const { return next_; }
  // The answer to `next`. Throws std::runtime_error if the recording is too large.
  void take(const protocol::message::Ok& part);
  const std::string& text() const { return text_; }

 private:
  std::optional<protocol::request::Recording> next_;
  std::string text_;
};

// $XDG_DATA_HOME/fray/recordings. Empty if there is no home.
std::filesystem::path recording_folder();

// Writes NAME.fray in the folder, or NAME-2.fray and so on if that exists, and returns its path. The name may be
// anyone's text: only its ASCII letters and digits are kept. Throws std::runtime_error if it cannot write.
std::filesystem::path save_recording(const std::filesystem::path& folder, std::string_view name, std::string_view text);

}  // namespace fray::client

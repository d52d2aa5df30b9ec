#pragma once

#include <filesystem>
#include <string>

#include <sys/types.h>

namespace fray::client::ui::detail {

// `fray replay watch FILE`, as a child. It ends when its stdin closes, and so never outlives this process.
class ReplayServer {
 public:
  // Without a `program`, it is the `fray` beside this one. Waits until it listens, and throws what it says if it fails.
  ReplayServer(std::filesystem::path program, const std::filesystem::path& recording);
  ReplayServer(const ReplayServer&) = delete;
  ReplayServer& operator=(const ReplayServer&) = delete;
  ~ReplayServer() { stop(); }

  const std::string& address() const { return address_; }

 private:
  void stop() const;

  pid_t child_ = 0;
  // Connected to the child's stdin, stdout and stderr.
  int socket_ = -1;
  std::string address_;
};

}  // namespace fray::client::ui::detail

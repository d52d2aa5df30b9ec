#include "fray/client/ui/detail/replay_server.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fray::client::ui::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view ready = "listening on ";

// Returns an errno.
int spawn(pid_t& child, const fs::path& program, const fs::path& recording, int socket) {
  std::array<std::string, 5> words{program, "replay", "watch", "--", recording};
  std::array<char*, words.size() + 1> arguments{};
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, socket, stream);
  const int failure = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

// Without its end. Empty once the other side has closed.
std::string read_line(int socket) {
  std::string line;
  for (char letter = 0; letter != '\n' || line.empty();) {
    const ssize_t got = read(socket, &letter, 1);
    if (got == 0 || (got < 0 && errno != EINTR)) break;
    if (got > 0 && letter != '\n') line += letter;
  }
  return line;
}

}  // namespace

ReplayServer::ReplayServer(fs::path program, const fs::path& recording) {
  if (program.empty()) program = fs::read_symlink("/proc/self/exe").replace_filename("fray");
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot run " + program.string());
  }
  socket_ = ends[0];
  const int failure = spawn(child_, program, recording, ends[1]);
  close(ends[1]);
  if (failure != 0) {
    close(socket_);
    throw std::system_error(failure, std::generic_category(), "cannot run " + program.string());
  }
  std::string complaint;
  for (std::string line = read_line(socket_); !line.empty(); line = read_line(socket_)) {
    if (line.starts_with(ready)) {
      address_ = line.substr(ready.size());
      // Nobody reads on, so what it logs must fail rather than block.
      shutdown(socket_, SHUT_RD);
      return;
    }
    if (complaint.empty()) complaint = line;
  }
  stop();
  throw std::runtime_error("cannot watch that recording: " + complaint);
}

void ReplayServer::stop() const {
  close(socket_);
  waitpid(child_, nullptr, 0);
}

}  // namespace fray::client::ui::detail

#include "fray/kit/process.hpp"

#include <algorithm>
#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace fray::kit {
namespace {

std::vector<std::string> serve_command(const std::vector<std::string>& flags) {
  std::vector<std::string> command{program_path("fray"), "serve"};
  if (std::ranges::count(flags, "--listen") == 0) command.insert(command.end(), {"--listen", "127.0.0.1:0"});
  // An unoptimised search would take up most of a test's time.
  if (std::ranges::count(flags, "--bot-kind") == 0) command.insert(command.end(), {"--bot-kind", "basic"});
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

}  // namespace

Process::Process(const std::vector<std::string>& command) {
  const std::string out = output_.write("out", "");
  const std::string err = output_.write("err", "");
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + command.front());
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(open(out.c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
  dup2(open(err.c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  execvp(arguments.front(), arguments.data());
  _exit(127);
}

Process::~Process() {
  if (id_ <= 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

std::string Process::line_after(std::string_view opening) const {
  for (int tries = 0; tries < 6000; ++tries) {
    const std::string out = read_whole(output_ / "out");
    const std::size_t start = out.find(opening);
    if (const std::size_t end = out.find('\n', start); end != std::string::npos) {
      return out.substr(start, end - start).substr(opening.size());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  throw std::runtime_error("the process printed no line: " + read_whole(output_ / "err"));
}

Finished Process::wait() {
  int status = 0;
  if (id_ <= 0 || waitpid(std::exchange(id_, 0), &status, 0) < 0) throw std::logic_error("no process to wait for");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_whole(output_ / "out"),
          read_whole(output_ / "err")};
}

Finished Process::stop(int signal) {
  if (id_ > 0) kill(id_, signal);
  return wait();
}

Finished run(const std::vector<std::string>& command) { return Process(command).wait(); }

Finished run_fray(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program_path("fray"));
  return run(arguments);
}

Server::Server(const std::vector<std::string>& flags)
    : process_(serve_command(flags)), address_(process_.line_after("listening on ")) {}

}  // namespace fray::kit

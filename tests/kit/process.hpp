#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

#include "fray/kit/paths.hpp"

namespace fray::kit {

struct Finished {
  // 128 plus the signal, if one ended it.
  int status = 0;
  std::string out;
  std::string err;
};

// A child process, which never outlives this object or the test program.
class Process {
 public:
  explicit Process(const std::vector<std::string>& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // The rest of a line on stdout. Throws, with what the process wrote to stderr, if none comes.
  std::string line_after(std::string_view opening) const;
  std::string log() const { return read_whole(output_ / "err"); }
  pid_t id() const { return id_; }
  Finished wait();
  Finished stop(int signal);

 private:
  TempFolder output_;
  pid_t id_ = 0;
};

Finished run(const std::vector<std::string>& command);
Finished run_fray(std::vector<std::string> arguments);

// The real `fray serve`, on a free loopback port.
class Server {
 public:
  explicit Server(const std::vector<std::string>& flags = {"--store", "memory"});

  // HOST:PORT
  const std::string& address() const { return address_; }
  std::string http_address() const { return process_.line_after("http on "); }
  const Process& process() const { return process_; }
  Finished stop(int signal) { return process_.stop(signal); }

 private:
  Process process_;
  std::string address_;
};

}  // namespace fray::kit

#pragma once

#include <cstdint>
#include <optional>

#include "commands.hpp"

// The subcommands that work with recordings and scripted tests.
namespace fray::cli {

struct Reporting {
  std::string junit;
  bool json = false;
  bool quiet = false;
  // 0 for one on each core.
  int threads = 0;
};

struct Verify {
  std::vector<std::string> paths;
  std::string pack;
  Reporting reporting;
};
int run(const Verify& verify);

struct Test {
  std::string pack;
  std::string filter;
  std::string record;
  Reporting reporting;
};
int run(const Test& test);

struct Update {
  std::vector<std::string> paths;
  std::string pack;
  int threads = 0;
};
int run(const Update& update);

struct Show {
  std::string file;
  std::string pack;
  bool log = false;
  std::int64_t from = 1;
  std::optional<std::int64_t> to;
  std::optional<std::int64_t> step;
  std::string team;
  bool json = false;
};
int run(const Show& show);

struct Diff {
  std::string first;
  std::string second;
};
int run(const Diff& diff);

struct Watch {
  std::string file;
  std::string pack;
  std::string store = "memory";
};
int run(const Watch& watch);

}  // namespace fray::cli

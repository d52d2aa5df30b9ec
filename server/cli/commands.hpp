#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <utility>

#include <CLI/CLI.hpp>

#include "exit_status.hpp"

namespace fray::cli {

// Where subcommands are declared: `fray` itself, or a group such as `fray replay`.
class Commands {
 public:
  // Whole command lines, for --help. A test parses each.
  using Examples = std::initializer_list<const char*>;

  // Parsing sets `chosen` to the subcommand's work.
  Commands(CLI::App& parent, std::function<int()>& chosen) : parent_(&parent), chosen_(&chosen) {}

  // Gives the subcommand and its flags, to bind one to the other. `run` returns the exit status; if it throws, it has
  // failed at its job.
  template <class Flags>
  std::pair<CLI::App&, Flags&> add(const char* name, const char* purpose, Examples examples,
                                   int (*run)(const Flags&)) const {
    auto flags = std::make_shared<Flags>();
    CLI::App& command = describe(name, purpose, examples);
    command.callback([chosen = chosen_, flags, run] { *chosen = [flags, run] { return run(*flags); }; });
    return {command, *flags};
  }

  Commands add_group(const char* name, const char* purpose, Examples examples) const {
    return {*describe(name, purpose, examples).require_subcommand(1), *chosen_};
  }

 private:
  CLI::App& describe(const char* name, const char* purpose, Examples examples) const;

  CLI::App* parent_;
  std::function<int()>* chosen_;
};

// Each is in the file of its name, and main.cpp calls it. This folder is compiled as one file, because the parser's
// header is slow to compile, so private names must differ between files.
void add_serve(const Commands& commands);
void add_admin(const Commands& commands);
void add_new(const Commands& commands);
void add_check(const Commands& commands);
void add_simulate(const Commands& commands);
void add_tune(const Commands& commands);
void add_load(const Commands& commands);
void add_test(const Commands& commands);
void add_export(const Commands& commands);
void add_backup(const Commands& commands);
void add_restore(const Commands& commands);
void add_migrate(const Commands& commands);
void add_verify(const Commands& commands);
void add_update(const Commands& commands);
void add_cut(const Commands& commands);
void add_show(const Commands& commands);
void add_diff(const Commands& commands);
void add_watch(const Commands& commands);

}  // namespace fray::cli

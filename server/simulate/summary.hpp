#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>

namespace fray::simulate {

struct Score {
  std::int64_t wins = 0;
  std::int64_t played = 0;

  Score& operator+=(const Score& other);
};

// A skill, item, object, status or plain attack, as used by one kind of actor.
struct Means {
  std::string actor;
  std::string cause;
  std::string name;

  friend bool operator==(const Means&, const Means&) = default;
  friend bool operator<(const Means& a, const Means& b) {
    return std::tie(a.actor, a.cause, a.name) < std::tie(b.actor, b.cause, b.name);
  }
};

// In HP that really changed: overkill, overhealing and what shields took are left out.
struct Output {
  std::int64_t uses = 0;
  std::int64_t damage = 0;
  std::int64_t healing = 0;
  std::int64_t drain = 0;

  Output& operator+=(const Output& other);
};

// How many matches had each value.
using Counts = std::map<std::int64_t, std::int64_t>;

// Of one match or of many. It holds only sums of whole numbers, so the order of adding cannot show in it.
struct Summary {
  std::int64_t matches = 0;
  // Those with no winner, the unfinished among them.
  std::int64_t undecided = 0;
  std::map<std::string, Score> teams;
  // A class is scored only against teams without it, or every mirror match would pull it towards 50%.
  std::map<std::string, Score> classes;
  std::map<std::pair<std::string, std::string>, Score> matchups;
  std::map<std::string, std::int64_t> endings;
  // In "steps", "ticks" and "turns".
  std::map<std::string, Counts> lengths;
  std::map<Means, Output> outputs;
  // The matches in which a script failed, and of their messages the one that sorts last.
  std::int64_t with_script_errors = 0;
  std::string script_error;

  Summary& operator+=(const Summary& other);
};

}  // namespace fray::simulate

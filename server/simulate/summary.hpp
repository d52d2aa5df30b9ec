#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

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

// Within its floor.
struct Place {
  int floor = 0;
  int x = 0;
  int y = 0;

  friend auto operator<=>(const Place&, const Place&) = default;
};

// A floor as the page draws it, a text for each row: `#` is solid, `~` cannot be walked on, and `.` can.
using FloorPicture = std::vector<std::string>;

enum class Subject : std::uint8_t { team, actor_class, matchup };

// Whose wins a rate counts.
struct RateName {
  Subject subject = Subject::team;
  std::string name;
  // Of a matchup.
  std::string against;

  // "team", "class" or "matchup".
  std::string_view kind() const;
  // `blue`, or `duelist v warden`.
  std::string label() const;
  // Reports leave out `warden v duelist`, which says little that `duelist v warden` does not.
  bool is_reversed() const { return subject == Subject::matchup && against < name; }

  friend auto operator<=>(const RateName&, const RateName&) = default;
};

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
  // These are kept only if the plan maps deaths. The floors are those of the first match.
  std::map<std::string, std::map<Place, std::int64_t>> deaths_by_team;
  std::vector<FloorPicture> floors;

  // The teams, classes and matchups together.
  std::map<RateName, Score> scores() const;
  Summary& operator+=(const Summary& other);
};

}  // namespace fray::simulate

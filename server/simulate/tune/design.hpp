#pragma once

#include <set>

#include "fray/simulate/summary.hpp"

// A tuning as the search sees it, with no pack and no battle.
namespace fray::simulate {

// A number that may change.
struct Varied {
  std::string pointer;
  // JSON, in order, with the present one among them.
  std::vector<std::string> values;
  int present = 0;
  // How far each value is from the present one. 1 is a large change: the whole of a narrow range, or about two thirds
  // of the number.
  std::vector<double> offsets;
  // Those that use it. Empty if it may matter in any match.
  std::set<std::string> classes;
};

// For each varied number, a place among its values.
using Choice = std::vector<int>;

// From 0 to 1. Both ends belong to it.
struct Target {
  RateName name;
  double low = 0;
  double high = 1;
};

// The two classes that meet in it, from either side in turn. With none, classes are as in `fray simulate`.
using Fixture = std::vector<std::string>;

// A rate that the model follows.
struct Contest {
  int fixture = 0;
  RateName name;
};

struct Goal {
  struct Term {
    int contest = 0;
    // The goal is about the contest's other class.
    bool is_reversed = false;
  };

  Target target;
  // Its rate is their mean.
  std::vector<Term> terms;
  // A matchup and its reverse share one.
  double weight = 1;
};

struct Design {
  std::vector<Varied> varied;
  std::vector<Fixture> fixtures;
  std::vector<Contest> contests;
  std::vector<Goal> goals;

  // `paired_classes` are those that can meet one against one, if any can. Throws std::invalid_argument past the limit.
  void add_goal(const Target& target, const std::set<std::string>& paired_classes);

  Choice present() const;
  bool affects(std::size_t number, int fixture) const;
  // 1 if only the contest's own class uses the number, -1 if only its rival does, and else 0.
  int side_of(std::size_t number, const Contest& contest) const;
  // With every number that cannot matter there left as it is, so that choices share matches.
  Choice seen_from(int fixture, Choice choice) const;

 private:
  int contest_of(const Fixture& fixture, const RateName& name);
  Goal::Term term_of(const std::string& own, const std::string& rival);
};

using Scores = std::map<RateName, Score>;
// What has been played, by fixture and by the choice as that fixture sees it.
using Evidence = std::map<std::pair<int, Choice>, Scores>;

// Over the goal's fixtures, at just that choice.
Score score_of(const Design& design, const Goal& goal, const Evidence& evidence, const Choice& choice);

}  // namespace fray::simulate

#include "fray/simulate/tune/design.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fray/simulate/limits.hpp"

namespace fray::simulate {

void Design::add_goal(const Target& target, const std::set<std::string>& paired_classes) {
  const RateName& name = target.name;
  Goal goal{target};
  if (name.subject == Subject::team || paired_classes.empty()) {
    goal.terms.push_back({contest_of({}, name)});
  } else if (name.subject == Subject::matchup) {
    goal.terms.push_back(term_of(name.name, name.against));
  } else {
    for (const std::string& rival : paired_classes) {
      if (rival != name.name) goal.terms.push_back(term_of(name.name, rival));
    }
  }
  for (Goal& other : goals) {
    if (other.target.name == RateName{Subject::matchup, name.against, name.name}) other.weight = goal.weight = 0.5;
  }
  goals.push_back(std::move(goal));
}

Goal::Term Design::term_of(const std::string& own, const std::string& rival) {
  const auto& [first, second] = std::minmax(own, rival);
  return {contest_of({first, second}, {Subject::matchup, first, second}), rival < own};
}

int Design::contest_of(const Fixture& fixture, const RateName& name) {
  const auto known = std::ranges::find(contests, name, &Contest::name);
  if (known != contests.end()) return static_cast<int>(known - contests.begin());
  if (std::ssize(contests) == limits::contests) {
    throw std::invalid_argument(fmt::format(
        "the targets involve more than {} pairings and teams; name the matchups that matter most", limits::contests));
  }
  const auto place = std::ranges::find(fixtures, fixture) - fixtures.begin();
  if (place == std::ssize(fixtures)) fixtures.push_back(fixture);
  contests.push_back({static_cast<int>(place), name});
  return static_cast<int>(contests.size()) - 1;
}

Choice Design::present() const {
  Choice choice;
  std::ranges::transform(varied, std::back_inserter(choice), &Varied::present);
  return choice;
}

bool Design::affects(std::size_t number, int fixture) const {
  const std::set<std::string>& users = varied[number].classes;
  const Fixture& pair = fixtures[fixture];
  return users.empty() || pair.empty() || users.contains(pair[0]) || users.contains(pair[1]);
}

int Design::side_of(std::size_t number, const Contest& contest) const {
  if (contest.name.subject == Subject::team) return 0;
  const std::set<std::string>& users = varied[number].classes;
  return int{users.contains(contest.name.name)} - int{users.contains(contest.name.against)};
}

Choice Design::seen_from(int fixture, Choice choice) const {
  for (std::size_t number = 0; number < varied.size(); ++number) {
    if (!affects(number, fixture)) choice[number] = varied[number].present;
  }
  return choice;
}

Score score_of(const Design& design, const Goal& goal, const Evidence& evidence, const Choice& choice) {
  Score score;
  for (const Goal::Term& term : goal.terms) {
    const int fixture = design.contests[term.contest].fixture;
    const auto played = evidence.find({fixture, design.seen_from(fixture, choice)});
    if (played != evidence.end() && played->second.contains(goal.target.name))
      score += played->second.at(goal.target.name);
  }
  return score;
}

}  // namespace fray::simulate

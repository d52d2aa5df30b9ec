#include "fray/simulate/summary.hpp"

namespace fray::simulate {
namespace {

template <class Map>
void add_all(Map& sums, const Map& more) {
  for (const auto& [key, value] : more) sums[key] += value;
}

}  // namespace

Score& Score::operator+=(const Score& other) {
  wins += other.wins;
  played += other.played;
  return *this;
}

Output& Output::operator+=(const Output& other) {
  uses += other.uses;
  damage += other.damage;
  healing += other.healing;
  drain += other.drain;
  return *this;
}

std::string_view RateName::kind() const {
  if (subject == Subject::team) return "team";
  return subject == Subject::matchup ? "matchup" : "class";
}

std::string RateName::label() const { return subject == Subject::matchup ? name + " v " + against : name; }

std::map<RateName, Score> Summary::scores() const {
  std::map<RateName, Score> all;
  for (const auto& [name, score] : teams) all[{Subject::team, name}] = score;
  for (const auto& [name, score] : classes) all[{Subject::actor_class, name}] = score;
  for (const auto& [pair, score] : matchups) all[{Subject::matchup, pair.first, pair.second}] = score;
  return all;
}

Summary& Summary::operator+=(const Summary& other) {
  matches += other.matches;
  undecided += other.undecided;
  add_all(teams, other.teams);
  add_all(classes, other.classes);
  add_all(matchups, other.matchups);
  add_all(endings, other.endings);
  for (const auto& [unit, counts] : other.lengths) add_all(lengths[unit], counts);
  add_all(outputs, other.outputs);
  with_script_errors += other.with_script_errors;
  script_error = std::max(script_error, other.script_error);
  for (const auto& [team, places] : other.deaths_by_team) add_all(deaths_by_team[team], places);
  if (floors.empty()) floors = other.floors;
  return *this;
}

}  // namespace fray::simulate

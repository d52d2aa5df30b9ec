#include "fray/simulate/tune/targets.hpp"

#include <charconv>

#include <fmt/core.h>

#include "fray/content/cells.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {
namespace {

using content::without_blanks;

std::set<std::string> classes_of(const engine::Scenario& scenario) {
  std::set<std::string> names;
  for (const engine::ActorKind* kind : scenario.classes) names.insert(kind->name);
  return names;
}

std::optional<double> read_percentage(std::string_view text) {
  text = without_blanks(text);
  if (text.ends_with('%')) text.remove_suffix(1);
  double value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault == std::errc() && end == text.data() + text.size() && value >= 0 && value <= 100) return value / 100;
  return {};
}

Target read_bounds(std::string_view text) {
  const std::size_t dots = text.find("..");
  const auto low = read_percentage(text.substr(0, dots));
  const auto high = dots == std::string_view::npos ? std::nullopt : read_percentage(text.substr(dots + 2));
  if (!low || !high || *low >= *high)
    throw std::invalid_argument("a target ends in a rising range of percentages, as in matchups=35..65");
  if (*high < 0.01) throw std::invalid_argument("a target is in percent; write 35..65, and not 0.35..0.65");
  return {.low = *low, .high = *high};
}

std::string known_name(std::string_view what, std::string_view typed, const std::set<std::string>& known) {
  std::string name(without_blanks(typed));
  if (known.contains(name)) return name;
  throw std::invalid_argument(unknown_name(what, name, std::vector<std::string_view>(known.begin(), known.end())));
}

RateName matchup_named(std::string_view names, const std::set<std::string>& classes) {
  const std::size_t comma = names.find(',');
  if (comma == std::string_view::npos) throw std::invalid_argument("a matchup names two classes, as in matchup:A,B");
  RateName name{Subject::matchup, known_name("class", names.substr(0, comma), classes),
                known_name("class", names.substr(comma + 1), classes)};
  if (name.name == name.against) throw std::invalid_argument("a matchup is between two different classes");
  return name;
}

std::vector<RateName> all_of_a_kind(Subject subject, const std::set<std::string>& names) {
  std::vector<RateName> all;
  for (const std::string& name : names) {
    if (subject != Subject::matchup) all.push_back({subject, name});
    for (const std::string& rival : names) {
      if (subject == Subject::matchup && rival != name) all.push_back({subject, name, rival});
    }
  }
  return all;
}

std::vector<RateName> rates_named(std::string_view text, const engine::Scenario& scenario) {
  constexpr auto kinds = engine::name_list("team", "class", "matchup", "teams", "classes", "matchups");
  const std::size_t colon = text.find(':');
  const std::string_view kind = without_blanks(text.substr(0, colon));
  const std::size_t place = std::ranges::find(kinds, kind) - kinds.begin();
  if (place == kinds.size()) throw std::invalid_argument(unknown_name("kind of target", kind, kinds));
  const auto subject = static_cast<Subject>(place % 3);
  const bool is_for_all = place >= 3;
  if (is_for_all != (colon == std::string_view::npos))
    throw std::invalid_argument(
        fmt::format("write {}:NAME for one, or {} for all", kinds[place % 3], kinds[(place % 3) + 3]));
  const std::set<std::string> known =
      subject == Subject::team ? std::set(scenario.teams.begin(), scenario.teams.end()) : classes_of(scenario);
  if (subject != Subject::team && known.size() < 2)
    throw std::invalid_argument("the scenario offers no choice of classes; aim at a team, as in team:NAME=45..55");
  if (is_for_all) return all_of_a_kind(subject, known);
  if (subject == Subject::matchup) return {matchup_named(text.substr(colon + 1), known)};
  return {{subject, known_name(kind, text.substr(colon + 1), known)}};
}

}  // namespace

std::vector<Target> read_targets(std::string_view typed, const Plan& plan) {
  const std::size_t equals = typed.rfind('=');
  Target target = read_bounds(equals == std::string_view::npos ? "" : typed.substr(equals + 1));
  std::vector<Target> targets;
  for (RateName& name : rates_named(typed.substr(0, equals), *plan.rules())) {
    target.name = std::move(name);
    targets.push_back(target);
  }
  return targets;
}

std::set<std::string> paired_classes_of(const Plan& plan) {
  if (plan.bots_by_seat().size() != 2 || !plan.classes.empty()) return {};
  const engine::Battle battle(plan.origin_of(1).setup());
  if (battle.world().team_of(engine::Seat{0}) == battle.world().team_of(engine::Seat{1})) return {};
  return classes_of(battle.world().scenario());
}

}  // namespace fray::simulate

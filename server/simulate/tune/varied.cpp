#include "fray/simulate/tune/varied.hpp"

#include <cmath>

#include <fmt/core.h>

#include "fray/simulate/edits/range.hpp"
#include "fray/simulate/tune/users.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {
namespace {

std::optional<int> default_of(const engine::ActorKind& actor, Steps field, const engine::Pack& pack) {
  if (field.size() == 2 && field[0] == "stats" && pack.stats.contains(field[1])) return pack.stats.at(field[1]).base;
  if (field.size() != 1) return {};
  if (field[0] == "speed") return actor.speed;
  if (field[0] == "move_cost") return actor.move_cost;
  if (field[0] == "attack_cost") return actor.attack_cost;
  return {};
}

std::optional<int> default_of(const engine::Ability& skill, Steps field) {
  if (field.size() == 2 && field[0] == "price") return 0;
  if (field.size() != 1) return {};
  if (field[0] == "cooldown") return skill.cooldown;
  if (field[0] == "cost") return skill.cost;
  if (field[0] == "range") return skill.range;
  if (field[0] == "priority") return skill.priority;
  return {};
}

std::string present_value(const std::string& pointer, const PackText& text, const engine::Pack& pack) {
  if (const auto written = text.written_at(pointer)) return *written;
  const std::vector<std::string> steps = steps_of(pointer);
  std::optional<int> usual;
  if (steps.size() > 2 && steps[0] == "actors")
    usual = default_of(pack.actors.at(steps[1]), Steps(steps).subspan(2), pack);
  if (steps.size() > 2 && steps[0] == "skills") usual = default_of(pack.skills.at(steps[1]), Steps(steps).subspan(2));
  if (usual) return std::to_string(*usual);
  throw std::invalid_argument("the pack has no value there; write the present one into it, or give it with --set");
}

// Numbers that are sorted, with the present one among them even if the range leaves it out.
Varied among_numbers(const Range& range, const std::string& present, std::vector<double>& numbers) {
  const std::optional<double> own = range.number_in(present);
  if (!own) {
    throw std::invalid_argument(fmt::format(
        "the present value is {}, and the range must have its form, as in 10%..30%:5 or d{{6..12:2}} + power",
        printable(present)));
  }
  std::map<double, std::string> sorted{{*own, present}};
  for (std::size_t place = 0; place < range.values.size(); ++place)
    sorted.emplace(range.numbers[place], range.values[place]);
  Varied varied{.present = static_cast<int>(std::distance(sorted.begin(), sorted.find(*own)))};
  for (const auto& [number, value] : sorted) {
    numbers.push_back(number);
    varied.values.push_back(value);
  }
  return varied;
}

Varied among_a_list(const Range& range, const std::string& present, std::vector<double>& numbers) {
  const auto own = std::ranges::find(range.values, present);
  if (own == range.values.end()) {
    throw std::invalid_argument(fmt::format("list the values from weak to strong, with the present one, {}, among them",
                                            printable(as_typed(present))));
  }
  while (numbers.size() < range.values.size()) numbers.push_back(static_cast<double>(numbers.size()));
  return {.values = range.values, .present = static_cast<int>(own - range.values.begin())};
}

// Ten more HP matter more at 20 than at 200, so the scale is logarithmic. A few steps are added first, since 1 armour
// is not endlessly more than 0.
std::vector<double> offsets_of(const std::vector<double>& numbers, int present) {
  constexpr double large_change = 0.5;
  const double step = (numbers.back() - numbers.front()) / static_cast<double>(numbers.size() - 1);
  const auto scaled = [&](double number) { return std::log(number - std::min(numbers.front(), 0.0) + (4 * step)); };
  const double unit = std::min(scaled(numbers.back()) - scaled(numbers.front()), large_change);
  std::vector<double> offsets;
  offsets.reserve(numbers.size());
  for (const double number : numbers) offsets.push_back((scaled(number) - scaled(numbers[present])) / unit);
  return offsets;
}

}  // namespace

Varied read_varied(std::string_view typed, const PackText& text, const Plan& plan) {
  const Range range = read_range(typed, limits::varied_values);
  for (const std::string& end : {range.values.front(), range.values.back()})
    text.with(std::array{Change{range.pointer, end}}).load();
  const std::string present = present_value(range.pointer, text, *plan.pack->rules);
  std::vector<double> numbers;
  Varied varied =
      range.numbers.empty() ? among_a_list(range, present, numbers) : among_numbers(range, present, numbers);
  if (numbers.size() < 2) throw std::invalid_argument("this is only the present value; give a range, as in 8..20");
  varied.pointer = range.pointer;
  varied.offsets = offsets_of(numbers, varied.present);
  varied.classes = classes_that_use(range.pointer, plan);
  return varied;
}

}  // namespace fray::simulate

#include "fray/content/amounts.hpp"

#include <charconv>
#include <cstdlib>

#include <fmt/format.h>

#include "fray/support/text.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;

class AmountParser {
 public:
  explicit AmountParser(std::string_view text) : rest_(text) {}

  // Throws std::invalid_argument with the reason.
  engine::Amount parse() {
    term(+1);
    while (!at_end()) {
      const bool adds = take("+");
      need(adds || take("-"), expected);
      term(adds ? +1 : -1);
    }
    const std::int64_t highest = bonus_ + (std::int64_t{amount_.dice.count} * amount_.dice.sides);
    need(std::abs(bonus_) <= rules::hp && highest <= rules::hp, too_large());
    need(highest >= 0 || amount_.percent_of_max_hp > 0, "it is always below 0");
    amount_.dice.bonus = static_cast<engine::Hp>(bonus_);
    return amount_;
  }

 private:
  static constexpr const char* expected = R"(expected something like "10", "2d6+3" or "25%")";
  static std::string too_large() { return fmt::format("amounts go up to {}", rules::hp); }

  static void need(bool holds, const std::string& otherwise) {
    if (!holds) throw std::invalid_argument(otherwise);
  }

  bool at_end() {
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    return rest_.empty();
  }

  bool take(std::string_view any_of) {
    if (at_end() || any_of.find(rest_.front()) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::optional<int> take_digits() {
    if (at_end() || rest_.front() < '0' || rest_.front() > '9') return {};
    int number = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
    need(error == std::errc() && number <= rules::hp, too_large());
    rest_.remove_prefix(end - rest_.data());
    return number;
  }

  std::optional<int> take_number() {
    const std::optional<int> number = take_digits();
    if (number && take(".")) need(take_digits() == 0, "amounts are whole numbers");
    return number;
  }

  void term(int sign) {
    const std::optional<int> number = take_number();
    if (take("dD")) return roll(sign, number.value_or(1));
    need(number.has_value(), expected);
    if (!take("%")) {
      bonus_ += std::int64_t{sign} * *number;
      return;
    }
    need(sign > 0 && amount_.percent_of_max_hp == 0, "it may add one percentage");
    need(*number <= rules::percent, fmt::format("percentages go up to {}", rules::percent));
    amount_.percent_of_max_hp = *number;
  }

  void roll(int sign, int count) {
    const std::optional<int> sides = take_number();
    need(sides.has_value(), expected);
    need(sign > 0 && amount_.dice.count == 0, "it may add one kind of dice");
    need(*sides > 0, "a die has at least one side");
    need(count >= 1 && count <= rules::dice_per_roll, fmt::format("a roll has 1 to {} dice", rules::dice_per_roll));
    amount_.dice = {.count = count, .sides = *sides};
  }

  std::string_view rest_;
  engine::Amount amount_;
  std::int64_t bonus_ = 0;
};

}  // namespace

std::optional<engine::Amount> read_amount(const Node& node) {
  if (!node.is_text()) {
    const auto number = node.number(0, rules::hp);
    return number ? std::optional(engine::Amount{.dice = {.bonus = *number}}) : std::nullopt;
  }
  const std::string text = *node.raw_text();
  try {
    return AmountParser(text).parse();
  } catch (const std::invalid_argument& fault) {
    node.fail(fmt::format("bad amount {}: {}", quote(text), fault.what()));
    return {};
  }
}

}  // namespace fray::content

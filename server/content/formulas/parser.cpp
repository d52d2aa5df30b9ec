#include "fray/content/formulas/parser.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "fray/content/formulas/builder.hpp"
#include "fray/content/limits.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;
using engine::Number;
using engine::Operation;
using engine::Property;
using engine::Subject;

// What a formula and the named ones within it share.
struct Shared {
  const engine::Pack& pack;
  const FormulaUse& use;
  FormulaBuilder builder;
  std::vector<const engine::NamedFormula*> open_formulas;
  int depth = 0;
  int named_uses = 0;
};

// From the loosest to the tightest: or, and, not, comparisons, + and -, * and /.
class Parser {
 public:
  // In `target.NAME`, the named formula's `self` is the target, and its `target` the one who asks.
  Parser(std::string_view text, Shared& shared, Subject self = Subject::self, Subject target = Subject::target)
      : in_(text), shared_(shared), pack_(shared.pack), builder_(shared.builder), self_(self), target_(target) {}

  Operand whole() {
    try {
      Operand result = either();
      if (in_.is_at("&") || in_.is_at("|") || in_.is_at("!")) in_.fail(R"(write "and", "or" and "not" as words)");
      if (in_.is_at("%")) in_.fail("for a remainder, write mod(a, b)");
      if (in_.is_at("^") || in_.is_at("×") || in_.is_at("÷"))
        in_.fail("multiply with * and divide with /; there are no powers");
      if (in_.is_at(",")) in_.fail(R"(decimals are written with a point, as in "1.5")");
      if (!in_.at_end()) in_.fail("expected an operator such as + or *, or the end");
      return result;
    } catch (const BadFormula&) {
      throw;
    } catch (const std::invalid_argument& fault) {
      throw BadFormula(fault.what(), blamed_);
    }
  }

 private:
  // A pack from before these words were operators may have a stat of that name.
  bool is_at_keyword(std::string_view word) { return in_.next_word() == word && !pack_.stats.contains(word); }
  bool take_keyword(std::string_view word) { return is_at_keyword(word) && in_.take(word); }

  Operand calculate_at(std::size_t offset, Operation operation, std::initializer_list<Operand> operands) {
    blamed_ = offset;
    return builder_.calculate(operation, operands);
  }

  Operand nested(auto&& read) {
    if (++shared_.depth > limits::nesting) in_.fail(fmt::format("a formula nests at most {} deep", limits::nesting));
    Operand result = read();
    --shared_.depth;
    return result;
  }

  Operand either() {
    return nested([&] {
      Operand left = both();
      for (std::size_t at = in_.offset(); take_keyword("or"); at = in_.offset())
        left = calculate_at(at, Operation::either, {left, both()});
      return left;
    });
  }

  Operand both() {
    Operand left = negation();
    for (std::size_t at = in_.offset(); take_keyword("and"); at = in_.offset())
      left = calculate_at(at, Operation::both, {left, negation()});
    return left;
  }

  Operand negation() {
    const std::size_t at = in_.offset();
    if (!take_keyword("not")) return comparison();
    return calculate_at(at, Operation::negation, {nested([&] { return negation(); })});
  }

  Operand comparison() {
    Operand left = sum();
    const std::size_t at = in_.offset();
    constexpr auto signs = engine::name_list("<=", ">=", "==", "!=", "<", ">", "=");
    const auto take_sign = [&] {
      return std::ranges::find_if(signs, [&](std::string_view it) { return in_.take(it); });
    };
    const auto* sign = take_sign();
    if (sign == signs.end()) return left;
    const Operand right = sum();
    blamed_ = at;
    if (take_sign() != signs.end()) throw std::invalid_argument(R"(join two comparisons with "and")");

    if (left.holds_share || right.holds_share)
      throw std::invalid_argument(R"(say what the percentage is of, as in "50% max_hp")");
    const bool is_order = sign->starts_with('<') || sign->starts_with('>');
    const bool is_swapped = *sign == ">" || *sign == "<=";
    const Operand result =
        is_order ? builder_.calculate(Operation::less, {is_swapped ? right : left, is_swapped ? left : right})
                 : builder_.compare_for_equality(left, right);

    return sign->size() == 2 && *sign != "==" ? builder_.calculate(Operation::negation, {result}) : result;
  }

  // Its plain numbers are added up first, so that any number of them is one term.
  Operand sum() {
    std::optional<Operand> rest;
    Operand numbers{0};
    for (bool is_first = true; is_first || in_.is_at("+") || in_.is_at("-"); is_first = false) {
      const std::size_t at = in_.offset();
      const bool subtracts = in_.take("-");
      if (!subtracts) in_.take("+");
      const Operand next = product();
      const Operation operation = subtracts ? Operation::subtract : Operation::add;
      if (next.constant && numbers.constant) {
        numbers = calculate_at(at, operation, {numbers, next});
      } else {
        rest = rest || subtracts ? calculate_at(at, operation, {rest.value_or(Operand{0}), next}) : next;
      }
      if (!is_first && rest) require_number(*rest);
    }
    if (!rest) return numbers;
    return numbers.constant == Number(0) ? *rest : builder_.calculate(Operation::add, {*rest, numbers});
  }

  // `50% strength` needs no sign.
  bool is_at_a_factor() {
    return in_.is_at("(") || in_.is_at_die() ||
           (!in_.next_word().empty() && !is_at_keyword("and") && !is_at_keyword("or"));
  }

  Operand product() {
    const std::size_t start = in_.offset();
    Operand left = signed_factor();
    for (bool was_percent = left.is_percent;;) {
      const std::size_t at = in_.offset();
      const bool divides = in_.take("/");
      if (!divides && !in_.take("*") && !(was_percent && is_at_a_factor())) break;
      const Operand right = signed_factor();
      blamed_ = at;
      const bool is_of_a_number = left.constant && right.constant && (left.is_percent || right.is_percent);
      if (left.holds_share || right.holds_share || (is_of_a_number && shared_.use.percent <= LonePercent::of_amount))
        throw std::invalid_argument(
            R"(say what the percentage is of, as in "25% target.max_hp", or write a fraction such as 0.25)");
      was_percent = right.is_percent;
      left = builder_.calculate(divides ? Operation::divide : Operation::multiply, {left, right});
    }
    blamed_ = start;
    return left.is_percent ? lone_percent(*left.constant) : left;
  }

  Operand lone_percent(const Number& fraction) {
    switch (shared_.use.percent) {
      case LonePercent::itself:
        return {fraction * 100};
      case LonePercent::fraction:
        return {fraction};
      case LonePercent::refused:
        throw std::invalid_argument(R"(say what the percentage is of, as in "50% max_hp")");
      default:
        break;
    }
    const bool is_of_hp = shared_.use.percent == LonePercent::of_max_hp;
    const Operand base = builder_.add(
        {Operation::read, is_of_hp ? target_ : Subject::self, is_of_hp ? Property::full_hp : Property::amount});
    Operand share = builder_.calculate(Operation::multiply, {{fraction}, base});
    share.holds_share = true;
    return share;
  }

  Operand signed_factor() {
    const std::size_t at = in_.offset();
    return in_.take("-") ? calculate_at(at, Operation::subtract, {{0}, factor()}) : factor();
  }

  Operand factor() {
    blamed_ = in_.offset();
    if (in_.is_at_die()) return roll(1);
    if (const std::optional<Number> number = in_.take_number()) {
      if (in_.is_at_die()) return roll(*number);
      return in_.take("%") ? Operand{.constant = *number / 100, .is_percent = true} : Operand{number};
    }
    if (const std::optional<std::string_view> text = in_.take_quoted()) {
      Operand quoted = builder_.add({.operation = Operation::text, .text = std::string(*text)}, ValueType::text);
      quoted.texts = {*text};
      quoted.is_quoted = true;
      return quoted;
    }
    if (in_.take("(")) return closed_by(")", either());
    if (in_.next_word().empty()) in_.fail(R"(expected something like "10", "2d6", "25%" or "strength")");
    return name();
  }

  Operand closed_by(std::string_view sign, Operand operand) {
    in_.expect(sign);
    return operand;
  }

  Operand roll(const Number& count) {
    if (!in_.take("d")) in_.take("D");
    const std::optional<Number> sides = in_.take_number();
    if (!sides) in_.fail(R"(expected the number of sides, as in "2d6")");
    const engine::Dice dice{count.within(0, rules::hp), sides->within(0, rules::hp)};
    if (!shared_.use.may_roll) throw std::invalid_argument("this one may not roll dice");
    if (dice.sides != *sides || dice.sides == 0)
      throw std::invalid_argument("a die has at least one side, and a whole number of them");
    if (dice.count != count || dice.count == 0 || dice.count > rules::dice_per_roll)
      throw std::invalid_argument(fmt::format("a roll has 1 to {} dice", rules::dice_per_roll));
    if (count * *sides > rules::hp) throw std::invalid_argument(fmt::format("numbers go up to {}", rules::hp));
    return builder_.add({.operation = Operation::dice, .dice = dice});
  }

  Operand name() {
    std::string_view word = in_.take_word();
    const bool has_subject = in_.take(".");
    const Subject typed = has_subject ? subject_named(word, shared_.use.setting) : Subject::self;
    if (has_subject) {
      blamed_ = in_.offset();
      word = in_.take_word();
      if (word.empty()) in_.fail("expected a name");
    }
    Subject subject = typed == Subject::target ? target_ : typed;
    if (typed == Subject::self) subject = self_;

    if (!has_subject && in_.take("[")) return look_up(word);
    if (in_.take("(")) return closed_by(")", call(word, subject, has_subject));
    if ((word == "true" || word == "false") && !pack_.stats.contains(word)) return {word == "true" ? 1 : 0};
    if (const auto* named = find_named(pack_.formulas, word); named != nullptr && subject <= Subject::giver)
      return use_named(*named, subject, typed == Subject::self ? target_ : self_);

    // What belongs to the occasion is the same for everyone.
    Meaning meaning = meaning_of(word, typed, pack_, shared_.use.setting);
    meaning.term.subject = subject;
    if (meaning.type == ValueType::list)
      throw std::invalid_argument(fmt::format("this is a list; write count({0}) or contains({0}, ENTRY)", word));
    Operand read = builder_.add(checked(std::move(meaning.term)), meaning.type);
    read.texts = std::move(meaning.texts);
    return read;
  }

  engine::Term checked(engine::Term term) const {
    if (shared_.use.reads_only_stats && term.property != Property::stat && term.property != Property::full_hp &&
        term.property != Property::kind)
      throw std::invalid_argument("this one may read only stats");
    return term;
  }

  Operand use_named(const engine::NamedFormula& named, Subject self, Subject target) {
    std::vector<const engine::NamedFormula*>& open = shared_.open_formulas;
    if (std::ranges::count(open, &named) > 0)
      throw std::invalid_argument(fmt::format("{} would use itself without end", quote(named.name)));
    if (++shared_.named_uses > rules::formula_terms)
      throw std::invalid_argument(fmt::format("a formula uses named ones at most {} times", rules::formula_terms));
    open.push_back(&named);
    try {
      Operand result = Parser(named.text, shared_, self, target).whole();
      open.pop_back();
      return result;
    } catch (const BadFormula& fault) {
      throw std::invalid_argument(open.front() == &named ? fmt::format("in {}, {}", quote(named.name), fault.what())
                                                         : fault.what());
    }
  }

  Operand look_up(std::string_view name) {
    const engine::Table* table = find_named(pack_.tables, name);
    if (table == nullptr) throw std::invalid_argument(unknown_name("table", name, Node::keys_of(pack_.tables)));
    const auto key = [&](std::string_view what, const engine::Catalog<std::size_t>& places) {
      const std::size_t at = in_.offset();
      Operand operand = either();
      if (operand.is_quoted && !places.contains(operand.texts.front()))
        throw BadFormula(unknown_name(what, operand.texts.front(), Node::keys_of(places)), at);
      return operand;
    };
    const Operand row = closed_by(",", key("row", table->row_places));
    const Operand column = closed_by("]", key("column", table->column_places));
    return builder_.combine({.operation = Operation::look_up, .what = table}, {row, column}, ValueType::any);
  }

  std::string_view argument_name() {
    blamed_ = in_.offset();
    const std::string_view name = in_.take_quoted().value_or("");
    if (name.empty() && in_.next_word().empty()) in_.fail("expected a name");
    return name.empty() ? in_.take_word() : name;
  }

  Operand call(std::string_view function, Subject subject, bool has_subject) {
    if (function == "stacks" || function == "tagged" || function == "count") {
      const std::string_view name = argument_name();
      const std::string_view tag = in_.take(",") ? argument_name() : "";
      return builder_.add(checked(term_of_question(function, name, tag, subject, pack_)));
    }
    if (function == "contains") {
      engine::Term list = checked(term_of_question("count", argument_name(), "", subject, pack_));
      if (list.property != Property::variable) throw std::invalid_argument("this needs a variable that is a list");
      list.operation = Operation::contains;
      in_.expect(",");
      return builder_.combine(std::move(list), {either()});
    }
    if (has_subject)
      throw std::invalid_argument(
          unknown_name("function", function, engine::name_list("stacks", "tagged", "count", "contains")));
    return arithmetic(function);
  }

  Operand arithmetic(std::string_view function) {
    constexpr auto known = engine::name_list("min", "max", "floor", "ceil", "round", "abs", "mod", "if", "stacks",
                                             "tagged", "count", "contains");
    if (std::ranges::count(known, function) == 0)
      throw std::invalid_argument(unknown_name("function", function, known));
    const std::size_t at = *blamed_;
    Operand first = either();
    if (function == "floor" || function == "abs")
      return calculate_at(at, function == "abs" ? Operation::abs : Operation::floor, {first});
    if (function == "round")
      return builder_.calculate(Operation::floor, {calculate_at(at, Operation::add, {first, {Number(1, 2)}})});
    if (function == "ceil") {
      const Operand negated = calculate_at(at, Operation::subtract, {{0}, first});
      return builder_.calculate(Operation::subtract, {{0}, builder_.calculate(Operation::floor, {negated})});
    }
    in_.expect(",");
    if (function == "mod") return calculate_at(at, Operation::remainder, {first, either()});
    if (function == "if") {
      const Operand yes = closed_by(",", either());
      const Operand no = either();
      blamed_ = at;
      require_number(first);
      return builder_.combine({Operation::choice}, {first, yes, no}, yes.type == no.type ? yes.type : ValueType::any);
    }
    for (bool has_more = true; has_more; has_more = in_.take(","))
      first = calculate_at(at, function == "min" ? Operation::min : Operation::max, {first, either()});
    return first;
  }

  Scanner in_;
  Shared& shared_;
  const engine::Pack& pack_;
  FormulaBuilder& builder_;
  Subject self_;
  Subject target_;
  // Where a fault is put that the names or the builder find.
  std::optional<std::size_t> blamed_;
};

void check_plain_number(const Number& number, std::string_view text, std::pair<int, int> bounds) {
  if (number < bounds.first) throw BadFormula(fmt::format("it is always below {}", bounds.first), {});
  if (number.floor() > bounds.second) throw BadFormula(fmt::format("numbers here go up to {}", bounds.second), {});
  if (number != number.floor() && text.find_first_of("*/") == std::string_view::npos)
    throw BadFormula("this is a whole number", {});
}

}  // namespace

engine::Formula parse_formula(std::string_view text, const engine::Pack& pack, const FormulaUse& use) {
  Shared shared{pack, use};
  const Operand whole = Parser(text, shared).whole();
  if (whole.type == ValueType::text && !use.may_be_text)
    throw BadFormula("this is a text, and a number is needed; compare it with ==", {});
  if (whole.constant && use.bounds) check_plain_number(*whole.constant, text, *use.bounds);
  return std::move(shared.builder).finish(whole);
}

}  // namespace fray::content

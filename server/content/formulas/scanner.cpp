#include "fray/content/formulas/scanner.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "fray/engine/model/limits.hpp"

namespace fray::content {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' || (letter & 0x80) != 0;
}

}  // namespace

std::size_t Scanner::offset() { return at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

bool Scanner::is_at_die() {
  return (is_at("d") || is_at("D")) && (at_ + 1 == text_.size() || !is_letter(text_[at_ + 1]));
}

std::string_view Scanner::next_word() {
  if (at_end() || !is_letter(text_[at_]) || is_at_die()) return {};
  const std::string_view rest = text_.substr(at_);
  return {rest.begin(), std::ranges::find_if_not(rest, [](char next) { return is_letter(next) || is_digit(next); })};
}

bool Scanner::take(std::string_view sign) {
  if (!is_at(sign)) return false;
  at_ += sign.size();
  return true;
}

std::string_view Scanner::take_word() {
  const std::string_view word = next_word();
  at_ += word.size();
  return word;
}

std::optional<engine::Number> Scanner::take_number() {
  constexpr std::int64_t finest = 1'000'000;
  const std::size_t start = offset();
  const auto is_at_digit = [&](std::size_t at) { return at < text_.size() && is_digit(text_[at]); };
  if (!is_at_digit(at_)) return {};

  std::int64_t top = 0;
  for (; is_at_digit(at_); ++at_) {
    top = (10 * top) + (text_[at_] - '0');
    if (top > engine::limits::hp) throw BadFormula(fmt::format("numbers go up to {}", engine::limits::hp), start);
  }
  if (!is_at_digit(at_ + 1) || text_[at_] != '.') return top;
  top *= finest;
  ++at_;
  for (std::int64_t worth = finest / 10; is_at_digit(at_); worth /= 10, ++at_) {
    if (worth == 0 && text_[at_] != '0')
      throw BadFormula("a number has at most six decimals; write a fraction such as 1/3", start);
    top += worth * (text_[at_] - '0');
  }
  const std::int64_t common = std::gcd(top, finest);
  return engine::Number(top / common, finest / common);
}

std::optional<std::string_view> Scanner::take_quoted() {
  if (!is_at("'") && !is_at("\"")) return {};
  const std::size_t end = text_.find(text_[at_], at_ + 1);
  if (end == std::string_view::npos) fail("this text has no closing quote");
  if (end - at_ - 1 > engine::limits::text_bytes)
    fail(fmt::format("a text has at most {} bytes", engine::limits::text_bytes));
  const std::size_t start = std::exchange(at_, end + 1) + 1;
  return text_.substr(start, end - start);
}

void Scanner::expect(std::string_view sign) {
  if (!take(sign)) fail(fmt::format("expected \"{}\"", sign));
}

}  // namespace fray::content

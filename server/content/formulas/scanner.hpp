#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "fray/engine/model/number.hpp"

namespace fray::content {

class BadFormula : public std::invalid_argument {
 public:
  BadFormula(const std::string& reason, std::optional<std::size_t> at) : std::invalid_argument(reason), offset(at) {}

  // In bytes. Empty if the whole is at fault.
  std::optional<std::size_t> offset;
};

// Takes a formula's text apart. Each function first skips blanks, and throws BadFormula.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  std::size_t offset();
  bool at_end() { return offset() == text_.size(); }
  bool is_at(std::string_view sign) { return text_.substr(offset()).starts_with(sign); }
  // `d6` is a die, and `dexterity` is not.
  bool is_at_die();
  // Empty if there is none.
  std::string_view next_word();

  // These take nothing unless it comes next.
  bool take(std::string_view sign);
  std::string_view take_word();
  std::optional<engine::Number> take_number();
  std::optional<std::string_view> take_quoted();

  void expect(std::string_view sign);
  [[noreturn]] void fail(const std::string& reason) { throw BadFormula(reason, offset()); }

 private:
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace fray::content

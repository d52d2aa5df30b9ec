#include "fray/protocol/plain_command.hpp"

#include <concepts>

#include "fray/protocol/detail/ranges.hpp"
#include "fray/protocol/detail/request_fields.hpp"

namespace fray::protocol {
namespace {

// So many cannot overflow.
constexpr std::ptrdiff_t most_digits = 18;

template <class Value>
constexpr bool is_optional = false;
template <class Value>
constexpr bool is_optional<std::optional<Value>> = true;

// Each function takes one thing and the blanks before it, or returns false.
class PlainReader {
 public:
  explicit PlainReader(std::string_view line) : at_(line.data()), end_(at_ + line.size()) {}

  bool take_end() {
    skip_blanks();
    return at_ == end_;
  }

  // `take_other(name)` is for the values of fields that the struct lacks.
  template <class Struct>
  bool take_fields(Struct& value, const auto& take_other) {
    if (!take_sign('{')) return false;
    std::uint32_t missing = required_fields(value);
    std::uint32_t given = 0;
    do {
      std::string_view name;
      if (!take_text(name) || !take_sign(':')) return false;
      const std::uint32_t field = take_field(value, name);
      if (field == 0 ? !take_other(name) : (field & given) != 0 || field == unreadable) return false;
      given |= field;
      missing &= ~field;
    } while (take_sign(','));
    return take_sign('}') && missing == 0;
  }

  bool take_text(std::string_view& text) {
    if (!take_sign('"')) return false;
    const char* const first = at_;
    const char* last = first;
    while (last != end_ && *last != '"' && *last != '\\' && *last >= ' ' && *last <= '~') ++last;
    if (last == end_ || *last != '"') return false;
    text = {first, last};
    at_ = last + 1;
    return true;
  }

  // As JSON.
  bool take_id(std::string& id) {
    skip_blanks();
    const char* const first = at_;
    std::string_view text;
    std::int64_t number = 0;
    if (!(at_ != end_ && *at_ == '"' ? take_text(text) : take(number))) return false;
    id.assign(first, at_ - first);
    return true;
  }

 private:
  // A struct's fields are each a bit, in the order of its list.
  static constexpr std::uint32_t unreadable = ~std::uint32_t{0};

  template <class Struct>
  static std::uint32_t required_fields(Struct& value) {
    std::uint32_t required = 0;
    auto note = [&, bit = std::uint32_t{1}]<class Value>(std::string_view /*name*/, Value& /*member*/) mutable {
      if (!is_optional<Value>) required |= bit;
      bit <<= 1;
    };
    detail::RequestFields<Struct>::list(note, value);
    return required;
  }

  // Returns the field's bit, `unreadable`, or 0 if the struct has none of that name.
  template <class Struct>
  [[gnu::flatten]] std::uint32_t take_field(Struct& value, std::string_view wanted) {
    std::uint32_t found = 0;
    auto try_one = [&, bit = std::uint32_t{1}](std::string_view name, auto& member) mutable {
      if (found == 0 && name == wanted) found = take(member) ? bit : unreadable;
      bit <<= 1;
    };
    detail::RequestFields<Struct>::list(try_one, value);
    return found;
  }

  void skip_blanks() {
    while (at_ != end_ && *at_ <= ' ' && (*at_ == ' ' || *at_ == '\t' || *at_ == '\r' || *at_ == '\n')) ++at_;
  }

  bool take_sign(char sign) {
    skip_blanks();
    if (at_ == end_ || *at_ != sign) return false;
    ++at_;
    return true;
  }

  bool take_word(std::string_view word) {
    skip_blanks();
    if (!std::string_view(at_, end_).starts_with(word)) return false;
    at_ += word.size();
    return true;
  }

  bool take(std::string& text) {
    std::string_view given;
    if (!take_text(given)) return false;
    text.append(given);
    return true;
  }

  bool take(bool& flag) {
    flag = take_word("true");
    return flag || take_word("false");
  }

  // A fraction or an exponent is left over, and fails whatever is taken next.
  template <std::signed_integral Number>
  bool take(Number& number,
            std::int64_t most = std::same_as<Number, int> ? detail::largest_int : detail::largest_long) {
    skip_blanks();
    const char* const first = at_;
    std::int64_t whole = 0;
    for (; at_ != end_ && *at_ >= '0' && *at_ <= '9' && at_ - first < most_digits; ++at_)
      whole = (10 * whole) + (*at_ - '0');
    number = static_cast<Number>(whole);
    return at_ != first && (*first != '0' || at_ == first + 1) && whole <= most;
  }

  bool take(Cell& cell) {
    return take_sign('[') && take(cell[0], detail::largest_coordinate) && take_sign(',') &&
           take(cell[1], detail::largest_coordinate) && take_sign(']');
  }

  bool take(std::vector<int>& numbers) {
    if (!take_sign('[')) return false;
    if (take_sign(']')) return true;
    do {
      if (!take(numbers.emplace_back())) return false;
    } while (take_sign(','));
    return take_sign(']');
  }

  bool take(Action& action) {
    return take_fields(action, [](std::string_view /*name*/) { return false; });
  }

  template <class Value>
  bool take(std::optional<Value>& value) {
    return take(value.emplace());
  }

  const char* at_;
  const char* end_;
};

}  // namespace

bool read_plain_command(std::string_view line, std::string& id, request::Command& command) {
  PlainReader reader(line);
  std::string_view type;
  const auto take_other = [&](std::string_view name) {
    if (name == "id") return reader.take_id(id);
    return name == "type" && reader.take_text(type) && type == request::Command::type;
  };
  return reader.take_fields(command, take_other) && reader.take_end() && !type.empty();
}

}  // namespace fray::protocol

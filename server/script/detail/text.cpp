#include "fray/script/detail/text.hpp"

#include <cmath>

#include <fmt/format.h>

#include "fray/script/detail/values.hpp"
#include "fray/support/characters.hpp"
#include "fray/support/text.hpp"

namespace fray::script {
namespace {

// It stays on the stack.
std::string_view push_as_text(lua_State* lua, int index) {
  if (lua_istable(lua, index) || lua_isfunction(lua, index)) {
    lua_pushstring(lua, luaL_typename(lua, index));
  } else {
    luaL_tolstring(lua, index, nullptr);
  }
  return text_at(lua, -1, "");
}

std::string as_text(lua_State* lua, int index) {
  std::string text(push_as_text(lua, index));
  lua_pop(lua, 1);
  return text;
}

// What follows a `%`.
struct Conversion {
  bool has_flag(char flag) const { return flags.find(flag) != std::string_view::npos; }

  std::string_view flags;
  std::size_t width = 0;
  std::optional<std::size_t> precision;
  char letter = 0;
};

std::string_view take_any_of(std::string_view& rest, std::string_view characters, std::size_t most) {
  const std::string_view taken = rest.substr(0, std::min(rest.find_first_not_of(characters), most));
  rest.remove_prefix(taken.size());
  return taken;
}

std::size_t take_two_digits(std::string_view& rest) {
  std::size_t number = 0;
  for (const char digit : take_any_of(rest, "0123456789", 2)) number = (number * 10) + (digit - '0');
  return number;
}

Conversion take_conversion(lua_State* lua, std::string_view& rest) {
  Conversion conversion{.flags = take_any_of(rest, "-+0", 3)};
  conversion.width = take_two_digits(rest);
  if (!take_any_of(rest, ".", 1).empty()) conversion.precision = take_two_digits(rest);
  const std::string_view letter = take_any_of(rest, "dixXfs", 1);
  if (letter.empty()) {
    Sandbox::of(lua).fail(
        "string.format knows %d, %i, %x, %X, %f, %s and %%, with the flags -, + and 0, and a width and precision to "
        "99");
  }
  conversion.letter = letter.front();
  return conversion;
}

std::string digits_of(lua_State* lua, int index, const Conversion& conversion) {
  if (conversion.letter == 'f') {
    const lua_Number number = luaL_checknumber(lua, index);
    // The sign of what is no number differs between processors.
    if (!std::isfinite(number)) Sandbox::of(lua).fail("%f needs a finite number");
    return fmt::format("{:.{}f}", number, conversion.precision.value_or(6));
  }
  const lua_Integer number = luaL_checkinteger(lua, index);
  const auto bits = static_cast<lua_Unsigned>(number);
  const std::size_t least = std::max<std::size_t>(conversion.precision.value_or(1), 1);
  if (conversion.letter == 'x') return fmt::format("{:0{}x}", bits, least);
  if (conversion.letter == 'X') return fmt::format("{:0{}X}", bits, least);
  return fmt::format("{:0{}}", number, least + (number < 0 ? 1 : 0));
}

std::string converted(lua_State* lua, int index, const Conversion& conversion) {
  luaL_checkany(lua, index);
  const bool is_text = conversion.letter == 's';
  std::string text = is_text ? as_text(lua, index) : digits_of(lua, index, conversion);
  if (is_text && conversion.precision) text = std::string(cut_to_bytes(text, *conversion.precision));
  if (!is_text && conversion.has_flag('+') && text.front() != '-') text.insert(0, "+");

  const std::size_t missing = conversion.width - std::min(conversion.width, text.size());
  if (conversion.has_flag('-')) return text.append(missing, ' ');
  if (is_text || !conversion.has_flag('0')) return text.insert(0, missing, ' ');
  return text.insert(text.find_first_not_of("+-"), missing, '0');
}

}  // namespace

int to_text(lua_State* lua) {
  luaL_checkany(lua, 1);
  push_as_text(lua, 1);
  return 1;
}

int print_line(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  if (!sandbox.is_calling()) sandbox.fail("print belongs inside a function, since a file loads again for every call");
  std::string line;
  for (int index = 1; index <= lua_gettop(lua) && line.size() <= limits::printed_bytes; ++index)
    line += (index > 1 ? " " : "") + as_text(lua, index);
  sandbox.charge(limits::work_per_print);
  const std::string_view kept = cut_to_bytes(line, limits::printed_bytes);
  engine::add_printed(sandbox.result().printed, printable(fmt::format("{}: {}{}", sandbox.place(), kept,
                                                                      kept.size() < line.size() ? "..." : "")));
  return 0;
}

int format_text(lua_State* lua) {
  std::string_view rest = text_at(lua, 1, "the format");
  Sandbox::of(lua).charge(std::ssize(rest) / 4);
  std::string text;
  int argument = 1;
  // Pushing a text that is too long fails.
  while (!rest.empty() && text.size() <= 2 * limits::string_bytes) {
    const char letter = rest.front();
    rest.remove_prefix(1);
    if (letter != '%' || !take_any_of(rest, "%", 1).empty()) {
      text += letter;
    } else {
      Sandbox::of(lua).charge(limits::work_per_conversion);
      text += converted(lua, ++argument, take_conversion(lua, rest));
    }
  }
  push(lua, text);
  return 1;
}

}  // namespace fray::script

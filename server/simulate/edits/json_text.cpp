#include "fray/simulate/edits/json_text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/support/files.hpp"
#include "fray/support/text.hpp"

namespace fray::simulate {
namespace {

using nlohmann::json;

// The JSON library gives no value's place in the text, so this finds them.
class Scanner {
 public:
  struct Entry {
    // Empty in a list.
    std::string key;
    std::size_t start = 0;
    std::size_t end = 0;
  };

  explicit Scanner(std::string_view text) : text_(text) {}

  Entry root() const {
    const std::size_t start = after_filler(text_.size() - without_byte_order_mark(text_).size());
    return {"", start, after_value(start)};
  }

  std::vector<Entry> entries_of(const Entry& outer) const {
    std::vector<Entry> entries;
    for (std::size_t at = after_filler(outer.start + 1); at + 1 < outer.end; at = after_filler(entries.back().end)) {
      Entry& entry = entries.emplace_back();
      if (text_[outer.start] == '{') {
        const std::size_t end = after_word(at);
        entry.key = json::parse(text_.substr(at, end - at));
        at = after_filler(end);
      }
      entry.start = at;
      entry.end = after_value(at);
    }
    return entries;
  }

 private:
  // Blanks, comments, commas and colons.
  std::size_t after_filler(std::size_t at) const {
    while (true) {
      at = std::min(text_.find_first_not_of(" \t\r\n,:", at), text_.size());
      if (text_.substr(at, 2) == "//") {
        at = text_.find_first_of("\r\n", at);
      } else if (text_.substr(at, 2) == "/*") {
        at = std::min(text_.find("*/", at + 2), text_.size()) + 2;
      } else {
        return at;
      }
    }
  }

  std::size_t after_word(std::size_t at) const {
    if (text_.at(at) != '"') return std::min(text_.find_first_of(" \t\r\n,:/]}", at + 1), text_.size());
    for (++at; text_.at(at) != '"';) at += text_[at] == '\\' ? 2 : 1;
    return at + 1;
  }

  std::size_t after_value(std::size_t at) const {
    for (int depth = 0;; at = after_filler(at)) {
      const char letter = text_.at(at);
      const int deeper = int{letter == '{' || letter == '['} - int{letter == '}' || letter == ']'};
      depth += deeper;
      at = deeper == 0 ? after_word(at) : at + 1;
      if (depth == 0) return at;
    }
  }

  std::string_view text_;
};

std::string member(const std::string& key, const std::string& value) { return json(key).dump() + ": " + value; }

std::string nested(Steps steps, const std::string& value) {
  if (steps.empty()) return value;
  const std::string inner = nested(steps.subspan(1), value);
  return steps[0] == "0" || steps[0] == "-" ? "[" + inner + "]" : "{" + member(steps[0], inner) + "}";
}

}  // namespace

void set_in_json(std::string& text, Steps steps, const std::string& value) {
  const Scanner scanner(text);
  Scanner::Entry outer = scanner.root();
  for (; !steps.empty() && text[outer.start] != 'n'; steps = steps.subspan(1)) {
    const bool is_list = text[outer.start] == '[';
    if (!is_list && text[outer.start] != '{') {
      throw std::invalid_argument(fmt::format("the pointer leads to {}, which has no part {}",
                                              printable(text.substr(outer.start, outer.end - outer.start)),
                                              quote(steps[0])));
    }
    const std::vector<Scanner::Entry> entries = scanner.entries_of(outer);
    const std::size_t place = is_list ? place_in_list(steps[0], entries.size())
                                      : std::ranges::find(entries, steps[0], &Scanner::Entry::key) - entries.begin();
    if (place == entries.size()) {
      const std::string inner = nested(steps.subspan(1), value);
      text.insert(entries.empty() ? outer.start + 1 : entries.back().end,
                  (entries.empty() ? "" : ", ") + (is_list ? inner : member(steps[0], inner)));
      return;
    }
    outer = entries[place];
  }
  text.replace(outer.start, outer.end - outer.start, nested(steps, value));
}

}  // namespace fray::simulate

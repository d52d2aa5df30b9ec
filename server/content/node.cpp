#include "fray/content/node.hpp"

#include <cmath>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "fray/content/document.hpp"
#include "fray/support/characters.hpp"
#include "fray/support/json_reading.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

// Null unless it is a number, or text that holds one.
nlohmann::json number_as_typed(const nlohmann::json& value, std::string_view unit = "") {
  if (!value.is_string()) return value.is_number() ? value : nlohmann::json();
  std::string_view text = value.get_ref<const std::string&>();
  if (text.ends_with(unit)) text.remove_suffix(unit.size());
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if (text.find_first_not_of("0123456789-. ") != std::string::npos) return {};
  return nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
}

}  // namespace

Node::Node(const nlohmann::json* value, std::string file, std::string pointer, Problems& problems)
    : value_(value), file_(std::move(file)), pointer_(std::move(pointer)), problems_(&problems) {}

bool Node::is_text() const { return value_ != nullptr && value_->is_string(); }
bool Node::is_list() const { return value_ != nullptr && value_->is_array(); }
bool Node::is_empty_list() const { return is_list() && value_->empty(); }
bool Node::is_object() const { return value_ != nullptr && value_->is_object(); }
bool Node::is_flag() const { return value_ != nullptr && value_->is_boolean(); }
bool Node::is_true() const { return is_flag() && value_->get<bool>(); }
std::string Node::json() const { return value_ != nullptr ? value_->dump() : std::string(); }

Node Node::child(std::string_view key, const nlohmann::json* value) const {
  Node child(value, file_, pointer_to(pointer_, key), *problems_);
  child.is_from_cells_ = is_from_cells_;
  return child;
}

Node Node::as_cells() const {
  Node node = *this;
  node.is_from_cells_ = true;
  return node;
}

Node Node::operator[](std::string_view field) const {
  if (!is_object()) return child(field, nullptr);
  const auto found = value_->find(field);
  return child(field, found == value_->end() || found->is_null() ? nullptr : &*found);
}

bool Node::passes(const std::function<void()>& read) const {
  const std::size_t before = problems_->count();
  read();
  return problems_->count() == before;
}

void Node::fail(std::string message) const { problems_->add({file_, pointer_, std::move(message)}); }

void Node::fail_expecting(std::string_view expected) const {
  if (value_ == nullptr) return;
  const std::string hint = is_text() ? lookalike_hint(value_->get_ref<const std::string&>()) : "";
  fail(fmt::format("expected {}, found {}{}", expected, describe(*value_), hint));
}

void Node::fail_unknown(std::string_view what, std::string_view name, std::span<const std::string_view> known) const {
  const bool is_in_a_header = is_from_cells_ && pointer_.ends_with(pointer_to("", name));
  if (!is_in_a_header) return fail(unknown_name(what, name, known));
  problems_->add_once(fmt::format("{}\n{}\n{}", file_, what, name), [&] {
    const char* hint = is_near_miss(name, known) ? "" : R"(; a column of notes has a header that starts with "#")";
    return Problem{file_, pointer_, unknown_name(what, name, known) + hint};
  });
}

std::optional<int> Node::number(int least, int most) const {
  if (value_ == nullptr) return {};
  const auto number = whole_number(number_as_typed(*value_));
  if (number && *number >= least && *number <= most) return static_cast<int>(*number);
  fail_expecting(fmt::format("a whole number from {} to {}", least, most));
  return {};
}

std::optional<int> Node::percent(int least, int most) const {
  if (value_ == nullptr) return {};
  const auto number = whole_number(number_as_typed(*value_, "%"));
  if (number && *number >= least && *number <= most) return static_cast<int>(*number);
  fail_expecting(fmt::format("a whole percentage from {} to {}", least, most));
  return {};
}

std::optional<int> Node::thousandths(int least, int most) const {
  if (value_ == nullptr) return {};
  if (const nlohmann::json number = number_as_typed(*value_); number.is_number()) {
    const double whole = std::round(number.get<double>() * 1000);
    // Division rounds correctly, so this holds just for the doubles that three decimals parse to.
    if (whole / 1000 == number.get<double>() && whole >= least && whole <= most) return static_cast<int>(whole);
  }
  fail_expecting(fmt::format("a number from {} to {} with at most three decimals", least / 1000.0, most / 1000.0));
  return {};
}

std::optional<bool> Node::flag() const {
  if (is_flag()) return is_true();
  fail_expecting("true or false");
  return {};
}

std::optional<std::string> Node::raw_text() const {
  if (is_text()) return value_->get<std::string>();
  if (is_from_cells_ && value_ != nullptr && value_->is_number_integer()) return json();
  fail_expecting("text");
  return {};
}

std::optional<std::string> Node::text(std::size_t most_bytes) const {
  auto text = raw_text();
  if (!text) return {};
  if (text->size() > most_bytes) {
    fail(fmt::format("this text has {} bytes; the limit is {}", text->size(), most_bytes));
    return {};
  }
  if (has_control_characters(*text)) {
    fail(fmt::format("{} holds a control character", quote(*text)));
    return {};
  }
  return text;
}

std::optional<std::string> Node::label(std::size_t most_characters) const {
  const std::size_t characters = is_text() ? count_characters(value_->get_ref<const std::string&>()) : 0;
  if (characters <= most_characters) return text(std::string::npos);
  fail(fmt::format("this text has {} characters; the limit is {}", characters, most_characters));
  return {};
}

std::vector<Node> Node::items(std::size_t most) const {
  std::vector<Node> items;
  if (!is_list()) {
    fail_expecting("a list");
  } else if (value_->size() > most) {
    fail(fmt::format("this list has {} entries; the limit is {}", value_->size(), most));
  } else {
    for (const auto& item : *value_) items.push_back(child(std::to_string(items.size()), &item));
  }
  return items;
}

std::vector<std::pair<std::string, Node>> Node::entries(std::size_t most) const {
  std::vector<std::pair<std::string, Node>> entries;
  if (!is_object()) {
    fail_expecting("an object");
  } else if (value_->size() > most) {
    fail(fmt::format("this object has {} entries; the limit is {}", value_->size(), most));
  } else {
    for (const auto& entry : value_->items()) entries.emplace_back(entry.key(), child(entry.key(), &entry.value()));
  }
  return entries;
}

void Node::fields(const std::function<void(Fields&)>& read) const {
  if (!is_object()) return fail_expecting("an object");
  Fields fields(*this);
  read(fields);
  for (const auto& entry : value_->items()) {
    if (std::ranges::find(fields.known_, entry.key()) != fields.known_.end()) continue;
    child(entry.key(), &entry.value()).fail_unknown("field", entry.key(), fields.known_);
  }
}

std::optional<std::size_t> Node::one_of(std::string_view what, std::span<const std::string_view> names) const {
  const auto name = raw_text();
  if (!name) return {};
  const auto found = std::ranges::find(names, *name);
  if (found != names.end()) return found - names.begin();
  fail_unknown(what, *name, names);
  return {};
}

Node Fields::optional(std::string_view name) {
  if (std::ranges::find(known_, name) == known_.end()) known_.push_back(name);
  return object_[name];
}

Node Fields::required(std::string_view name) {
  Node node = optional(name);
  if (!node) object_.fail(fmt::format("missing field {}", quote(name)));
  return node;
}

}  // namespace fray::content

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "fray/content/problems.hpp"
#include "fray/engine/model/pack.hpp"

namespace fray::content {

class Fields;

// A value in a pack's file, and where it stands. Reading an absent value gives nothing; reading a bad one reports it
// and gives nothing too, so the loader goes on to the next fault. The document must outlive its nodes.
class Node {
 public:
  Node(const nlohmann::json* value, std::string file, std::string pointer, Problems& problems);

  explicit operator bool() const { return value_ != nullptr; }
  const std::string& file() const { return file_; }
  const std::string& pointer() const { return pointer_; }
  bool is_text() const;
  bool is_list() const;
  bool is_empty_list() const;
  bool is_object() const;
  bool is_true() const;
  bool is_flag() const;
  bool has(std::string_view field) const { return static_cast<bool>((*this)[field]); }
  // A `null` counts as absent.
  Node operator[](std::string_view field) const;
  std::string json() const;
  // Reads `value` as if it stood here.
  Node standing_for(const nlohmann::json& value) const { return {&value, file_, pointer_, *problems_}; }
  // For a document made of a spreadsheet's cells. These have no types, so a whole number in it can be a name too.
  Node as_cells() const;
  const nlohmann::json* value() const { return value_; }
  // Whether `read` reports nothing. It lets a check be skipped that would only repeat a fault.
  bool passes(const std::function<void()>& read) const;

  void fail(std::string message) const;
  void fail_expecting(std::string_view expected) const;

  // `10`, `10.0` and `"10"` alike.
  std::optional<int> number(int least, int most) const;
  // Also `"10%"`.
  std::optional<int> percent(int least, int most) const;
  // A decimal such as `0.25`, exactly. The bounds are in thousandths too.
  std::optional<int> thousandths(int least, int most) const;
  std::optional<bool> flag() const;
  std::optional<std::string> raw_text() const;
  // Safe to show in a terminal.
  std::optional<std::string> text(std::size_t most_bytes) const;
  // The same for what people read, whose limit is alike in every script.
  std::optional<std::string> label(std::size_t most_characters) const;
  std::vector<Node> items(std::size_t most) const;
  std::vector<std::pair<std::string, Node>> entries(std::size_t most) const;
  // Any field that `read` does not ask for is reported as unknown.
  void fields(const std::function<void(Fields&)>& read) const;

  // The place of this text among `names`.
  std::optional<std::size_t> one_of(std::string_view what, std::span<const std::string_view> names) const;

  template <engine::NamedEnum Enum>
  std::optional<Enum> choice(std::string_view what) const {
    const auto index = one_of(what, names_of(Enum{}));
    return index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
  }

  template <class Value>
  const Value* reference(std::string_view what, const engine::Catalog<Value>& catalog) const {
    const auto name = raw_text();
    return name ? look_up(what, *name, catalog) : nullptr;
  }

  template <class Value>
  const Value* look_up(std::string_view what, std::string_view name, const engine::Catalog<Value>& catalog) const {
    if (const Value* found = engine::find_named(catalog, name)) return found;
    fail_unknown(what, name, keys_of(catalog));
    return nullptr;
  }

  void fail_unknown(std::string_view what, std::string_view name, std::span<const std::string_view> known) const;

  static std::vector<std::string_view> keys_of(const auto& pairs) {
    std::vector<std::string_view> keys;
    keys.reserve(pairs.size());
    for (const auto& pair : pairs) keys.emplace_back(pair.first);
    return keys;
  }

 private:
  friend class Fields;
  Node child(std::string_view key, const nlohmann::json* value) const;

  const nlohmann::json* value_;
  std::string file_;
  std::string pointer_;
  Problems* problems_;
  bool is_from_cells_ = false;
};

class Fields {
 public:
  explicit Fields(const Node& object) : object_(object) {}

  // `name` must be a literal. A `null` counts as absent.
  Node optional(std::string_view name);
  Node required(std::string_view name);
  const Node& object() const { return object_; }

 private:
  friend class Node;

  const Node& object_;
  std::vector<std::string_view> known_;
};

}  // namespace fray::content

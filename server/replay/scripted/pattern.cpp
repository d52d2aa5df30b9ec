#include "fray/replay/scripted/pattern.hpp"

#include <fmt/core.h>

#include "fray/content/node.hpp"
#include "fray/engine/model/input.hpp"
#include "fray/replay/json_access.hpp"
#include "fray/support/json_writer.hpp"
#include "fray/view/values.hpp"

namespace fray::replay {
namespace {

using nlohmann::json;

// A pack may write `10` as `"10"`, and so may its tests.
json as_number_if_typed(const json& pattern) {
  if (!pattern.is_string()) return pattern;
  json parsed = json::parse(pattern.get_ref<const std::string&>(), nullptr, false);
  return parsed.is_number() ? parsed : pattern;
}

bool is_range(const json& pattern) {
  const auto is_bound = [&](const char* name) {
    return as_number_if_typed(member(pattern, name)).is_number() ? 1U : 0U;
  };
  return pattern.is_object() && !pattern.empty() && pattern.size() == is_bound("min") + is_bound("max");
}

bool fits_number(const json& pattern, const json& number) {
  if (!is_range(pattern)) return as_number_if_typed(pattern) == number;
  return as_number_if_typed(pattern.value("min", number)) <= number &&
         number <= as_number_if_typed(pattern.value("max", number));
}

bool fits_whole(const json& pattern, const json& value) {
  if (value.is_number()) return fits_number(pattern, value);
  // The wire leaves out most flags while they are false.
  if (value.is_null() && pattern == false) return true;
  if (!pattern.is_array() || !value.is_array()) return pattern == value;
  return std::equal(pattern.begin(), pattern.end(), value.begin(), value.end(), fits_whole);
}

// How much of a named thing there is.
json amount_in(const json& entry) {
  for (const char* field : {"count", "value", "stacks"}) {
    if (entry.contains(field)) return entry[field];
  }
  return entry.is_null() ? 0 : 1;
}

std::string_view last_field_of(std::string_view path) { return path.substr(path.rfind('.') + 1); }

// A zone's pattern may be that of its items, and in a list an item's may be its name, or be written as in a setup.
json spelled_out(std::string_view list, json pattern) {
  if (list == "zones" && pattern.is_structured() && !is_range(pattern)) return {{"items", std::move(pattern)}};
  if (list != "items") return pattern;
  if (pattern.is_string()) return {{"name", std::move(pattern)}};
  if (pattern.contains("item")) {
    pattern["name"] = json(pattern["item"]);
    pattern.erase("item");
  }
  return pattern;
}

// Separate items of one name count together.
json amount_named(const json& list, const std::string& name) {
  std::int64_t total = 0;
  for (const json& entry : list) {
    if (member(entry, "name") == name) total += amount_in(entry).get<std::int64_t>();
  }
  return total;
}

class Matcher {
 public:
  explicit Matcher(const engine::Pack& pack) : pack_(pack) {}

  void match(const std::string& path, const json& pattern, const json& value) {
    if (pattern.is_object() && value.is_object()) return match_fields(path, pattern, value);
    if (pattern.is_structured() && (value.is_array() || value.is_null()) && names_in(path)) {
      if (pattern.is_object()) return match_named(path, pattern, value);
      if (last_field_of(path) == "items") return match_items(path, pattern, value);
    }
    if (pattern.is_array() && value.is_array() && pattern.size() == value.size() && item(value, 0).is_object()) {
      for (std::size_t index = 0; index < value.size(); ++index)
        match(under(path, std::to_string(index)), pattern[index], value[index]);
    } else if (!fits_whole(pattern, value)) {
      found.push_back({path, fmt::format("expected {}, found {}", shown(pattern), shown(value))});
    }
  }

  void check_names(const std::string& path, const json& pattern, const json& shape) {
    if (pattern.is_array()) return check_names_in_list(path, pattern, shape);
    if (!pattern.is_object() || !shape.is_structured()) return;
    const auto known =
        shape.is_object() ? content::Node::keys_of(shape.get_ref<const json::object_t&>()) : names_in(path);
    if (!known) return;
    for (const auto& field : pattern.items()) {
      if (std::ranges::count(*known, field.key()) == 0) {
        const bool is_bag = last_field_of(path) == "zones" && field.key() == engine::bag_name;
        found.push_back({path, is_bag ? R"(the bag is the actor's "items")"
                                      : unknown_name(shape.is_object() ? "field" : "name", field.key(), *known)});
      } else if (!is_range(field.value())) {
        const json inner = last_field_of(path) == "zones" ? spelled_out("zones", field.value()) : field.value();
        check_names(under(path, field.key()), inner, shape.is_object() ? shape[field.key()] : shape[0]);
      }
    }
  }

  std::vector<Mismatch> found;

 private:
  void check_names_in_list(const std::string& path, const json& pattern, const json& shape) {
    const bool are_items = last_field_of(path) == "items" && shape.is_array();
    for (std::size_t index = 0; index < pattern.size(); ++index) {
      const json entry = are_items ? spelled_out("items", pattern[index]) : pattern[index];
      const json& name = member(entry, "name");
      if (are_items && name.is_string() && !pack_.items.contains(name.get<std::string>()))
        found.push_back({path, unknown_name("item", name.get<std::string>(), *names_in(path))});
      check_names(under(path, std::to_string(index)), entry, item(shape, 0));
    }
  }

  static std::string under(const std::string& path, const std::string& key) {
    return (path.empty() ? "" : path + '.') + printable(key);
  }

  std::optional<std::vector<std::string_view>> names_in(std::string_view path) const {
    using content::Node;
    const std::string_view list = last_field_of(path);
    if (list == "zones") return Node::keys_of(pack_.zones);
    if (list == "variables") return Node::keys_of(pack_.variables);
    if (list == "items") return Node::keys_of(pack_.items);
    if (list == "skills") return Node::keys_of(pack_.skills);
    if (list == "statuses") return Node::keys_of(pack_.statuses);
    if (list == "stats") return Node::keys_of(pack_.stats);
    if (list == "resources") return Node::keys_of(pack_.resources);
    if (list == "prompts") return Node::keys_of(pack_.prompts);
    return {};
  }

  void match_fields(const std::string& path, const json& pattern, const json& value) {
    for (const auto& field : pattern.items()) {
      match(under(path, field.key()), field.value(), member(value, field.key()));
    }
  }

  // From the top, and all of them.
  void match_items(const std::string& path, const json& pattern, const json& items) {
    json names = json::array();
    for (const json& entry : items) names.push_back(member(entry, "name"));
    const auto fits_name = [](const json& wanted, const json& name) {
      const json entry = spelled_out("items", wanted);
      return !entry.contains("name") || entry["name"] == name;
    };
    if (!std::ranges::equal(pattern, names, fits_name))
      return found.push_back({path, fmt::format("expected {}, found {}", shown(pattern), shown(names))});
    for (std::size_t index = 0; index < pattern.size(); ++index)
      match(under(path, std::to_string(index)), spelled_out("items", pattern[index]), items[index]);
  }

  // A holder without a value has the default. As in a pack, `true` is 1.
  void match_variable(const std::string& path, const json& wanted, const json& entry, std::string_view name) {
    if (wanted.is_null() || (wanted.is_object() && !is_range(wanted))) return match(path, wanted, entry);
    const engine::VariableKind* kind = find_named(pack_.variables, name);
    const json value = entry.is_null() && kind != nullptr ? json_of(kind->initial) : member(entry, "value");
    match(path, wanted.is_boolean() ? json(wanted == true ? 1 : 0) : wanted, value);
  }

  void match_named(const std::string& path, const json& pattern, const json& list) {
    const std::string_view of = last_field_of(path);
    for (const auto& field : pattern.items()) {
      const auto place =
          std::ranges::find_if(list, [&](const json& entry) { return member(entry, "name") == field.key(); });
      const json& entry = place == list.end() ? nothing() : *place;
      const json wanted = of == "zones" ? spelled_out(of, field.value()) : field.value();
      const std::string here = under(path, field.key());
      if (of == "variables") {
        match_variable(here, wanted, entry, field.key());
      } else if (wanted.is_boolean()) {
        match(here, wanted, !entry.is_null());
      } else if (wanted.is_object() && !is_range(wanted)) {
        match(here, wanted, entry);
      } else {
        match(here, wanted, of == "items" ? amount_named(list, field.key()) : amount_in(entry));
      }
    }
  }

  const engine::Pack& pack_;
};

}  // namespace

json json_of(const engine::VariableValue& value) {
  std::string written;
  JsonWriter out(written);
  view::write_value(out, value);
  return json::parse(written);
}

std::vector<Mismatch> unknown_fields(const json& pattern, const json& shape, const engine::Pack& pack) {
  Matcher matcher(pack);
  matcher.check_names("", pattern, shape);
  return std::move(matcher.found);
}

std::vector<Mismatch> mismatches(const json& pattern, const json& value, const engine::Pack& pack) {
  Matcher matcher(pack);
  matcher.match("", pattern, value);
  return std::move(matcher.found);
}

}  // namespace fray::replay

#include "fray/simulate/tune/users.hpp"

#include "fray/simulate/edits/change.hpp"
#include "fray/simulate/edits/pack_index.hpp"

namespace fray::simulate {
namespace {

using nlohmann::json;
using Names = std::set<std::string>;

// What these define is in a match only if something names it.
constexpr auto named_sections = engine::name_list("actors", "skills", "items", "statuses", "objects");

bool is_named_section(std::string_view section) { return std::ranges::count(named_sections, section) > 0; }

void gather(const json& value, const json& pack, Names& names);

void follow(const std::string& name, const json& pack, Names& names) {
  if (!names.insert(name).second) return;
  for (const std::string_view section : named_sections) {
    const auto definitions = pack.find(section);
    if (definitions != pack.end() && definitions->contains(name)) gather(definitions->at(name), pack, names);
  }
}

void gather(const json& value, const json& pack, Names& names) {
  if (value.is_string()) follow(value, pack, names);
  if (!value.is_structured()) return;
  for (const auto& [key, inner] : value.items()) {
    if (key == "title" || key == "description") continue;
    if (value.is_object()) follow(key, pack, names);
    gather(inner, pack, names);
  }
}

// Without the actors that the seats' classes replace.
json without_classes(json scenario) {
  scenario.erase("classes");
  std::set<json> seats;
  for (json& spawn : scenario["spawns"]) {
    if (spawn.contains("seat") && seats.insert(spawn["seat"]).second) spawn.erase("actor");
  }
  return scenario;
}

Names names_in_every_match(const PackIndex& index, const Plan& plan) {
  const json& pack = index.merged();
  Names names;
  for (const auto& [section, body] : pack.items()) {
    if (!is_named_section(section) && section != "scenarios") gather(body, pack, names);
  }
  gather(without_classes(pack.at("scenarios").at(plan.scenario)), pack, names);
  if (!plan.setup.empty()) gather(json::parse(plan.setup), pack, names);
  for (const auto& [name, table] : plan.pack->rules->tables) {
    for (std::size_t row = 0; table.sort && row < table.rows.size(); ++row) {
      for (const engine::TableCell& cell : table.rows[row]) follow(cell.text, pack, names);
    }
  }
  return names;
}

// Scripts and Tiled maps name things in quotes.
void add_quoted_names(const PackIndex& index, const content::Files& files, Names& names) {
  const json& pack = index.merged();
  for (const auto& [path, text] : files) {
    if (index.has_read(path)) continue;
    for (std::size_t open = text.find_first_of("\"'"); open != std::string::npos;) {
      const std::size_t close = text.find_first_of("\"'", open + 1);
      if (close != std::string::npos) follow(text.substr(open + 1, close - open - 1), pack, names);
      open = close;
    }
  }
}

}  // namespace

std::set<std::string> classes_that_use(const std::string& pointer, const Plan& plan) {
  const std::vector<std::string> steps = steps_of(pointer);
  if (steps.size() < 2 || !is_named_section(steps[0])) return {};
  const PackIndex index(plan.pack->files);
  Names everywhere = names_in_every_match(index, plan);
  add_quoted_names(index, plan.pack->files, everywhere);
  if (everywhere.contains(steps[1])) return {};
  Names classes;
  const std::shared_ptr<const engine::Scenario> scenario = plan.rules();
  for (const engine::ActorKind* kind : scenario->classes) {
    Names own;
    follow(kind->name, index.merged(), own);
    if (own.contains(steps[1])) classes.insert(kind->name);
  }
  return classes;
}

}  // namespace fray::simulate

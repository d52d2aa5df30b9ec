#include "fray/content/pack.hpp"

#include <fmt/format.h>

#include "fray/content/definitions.hpp"
#include "fray/content/formulas/formulas.hpp"
#include "fray/content/maps.hpp"
#include "fray/content/rows.hpp"
#include "fray/content/scripts.hpp"
#include "fray/content/sources.hpp"
#include "fray/content/tables.hpp"
#include "fray/content/terrain.hpp"
#include "fray/content/tileset.hpp"
#include "fray/content/values.hpp"
#include "fray/content/variables.hpp"
#include "fray/content/zones.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

namespace rules = engine::limits;

constexpr int format_version = 1;

// One kind of definition. All names are declared before any body is read, so definitions may come in any order.
template <class Value>
class Section {
 public:
  explicit Section(engine::Catalog<Value>& catalog) : catalog_(catalog) {}

  void declare(const Node& node, const engine::Ruleset& ruleset) {
    for (const auto& [name, body] : node.entries(limits::definitions)) {
      check_name(body, name, ruleset);
      const auto [first, is_new] = bodies_.emplace(name, body);
      if (is_new) {
        catalog_[name].name = name;
      } else {
        body.fail(fmt::format("{} is already defined in {} at {}", quote(name), printable(first->second.file()),
                              printable(first->second.pointer())));
      }
    }
    if (node && bodies_.size() > limits::definitions) {
      node.fail(fmt::format("a pack has at most {} definitions of one kind", limits::definitions));
    }
  }

  void each(const auto& read_body) const {
    for (const auto& [name, body] : bodies_) read_body(body, catalog_.at(name));
  }

  void read(const engine::Pack& pack, const auto& read_one) const {
    each([&](const Node& body, Value& value) {
      body.fields([&](Fields& fields) {
        read_labels(fields, value);
        read_one(fields, pack, value);
      });
    });
  }

 private:
  engine::Catalog<Value>& catalog_;
  std::map<std::string, Node> bodies_;
};

void read_stat(const Node& body, engine::Stat& stat) {
  if (stat.role != engine::StatRole::plain) return body.fail("every pack has this stat, and none may define it again");
  if (!is_word_for_formulas(stat.name)) {
    body.fail(R"(formulas could not name this stat: use letters, digits and "_", start with a letter, and avoid )"
              R"("dealt", "target" and dice such as "d6")");
  }
  stat.title = default_title(stat.name);
  const auto read_base = [&](const Node& node) { stat.base = node.number(-rules::hp, rules::hp).value_or(0); };
  if (!body.is_object()) return read_base(body);
  body.fields([&](Fields& fields) {
    read_labels(fields, stat);
    read_base(fields.optional("default"));
  });
}

void read_tags(const Node& body, engine::Pack& pack, engine::Definition& definition) {
  for (const Node& entry : body["tags"].items(limits::tags)) {
    if (const auto tag = read_name(entry, pack.ruleset)) pack.known_tags.insert(definition.tags.emplace_back(*tag));
  }
}

void read_formula_text(const Node& body, const engine::Pack& pack, engine::NamedFormula& formula) {
  check_formula_name(body, pack, formula.name);
  formula.text = body.is_text() ? *body.raw_text() : body.json();
  if (formula.text.size() <= limits::formula_bytes) return;
  body.fail(fmt::format("a named formula has at most {} bytes", limits::formula_bytes));
  formula.text = "0";
}

class Sections {
 public:
  explicit Sections(engine::Pack& pack) : pack_(pack) {
    pack.stats["max_hp"] = {{.name = "max_hp", .title = "max HP"}, engine::StatRole::max_hp};
    pack.stats["speed"] = {{.name = "speed", .title = "speed"}, engine::StatRole::speed};
  }

  void declare(Fields& file) {
    tables_.declare(file.optional("tables"), pack_.ruleset);
    stats_.declare(file.optional("stats"), pack_.ruleset);
    resources_.declare(file.optional("resources"), pack_.ruleset);
    variables_.declare(file.optional("variables"), pack_.ruleset);
    formulas_.declare(file.optional("formulas"), pack_.ruleset);
    zones_.declare(file.optional("zones"), pack_.ruleset);
    damage_types_.declare(file.optional("damage_types"), pack_.ruleset);
    statuses_.declare(file.optional("statuses"), pack_.ruleset);
    objects_.declare(file.optional("objects"), pack_.ruleset);
    terrain_.declare(file.optional("terrain"), pack_.ruleset);
    prompts_.declare(file.optional("prompts"), pack_.ruleset);
    skills_.declare(file.optional("skills"), pack_.ruleset);
    items_.declare(file.optional("items"), pack_.ruleset);
    actors_.declare(file.optional("actors"), pack_.ruleset);
    scenarios_.declare(file.optional("scenarios"), pack_.ruleset);
  }

  void read(Sources& sources, Sheets& sheets) const {
    read_outlines();
    read_tiles(sources);
    read_tables(sources, sheets);
    stats_.each(read_stat);
    variables_.each([&](const Node& body, engine::VariableKind& kind) { read_variable_kind(body, pack_, kind); });
    read_formulas(sources);
    zones_.read(pack_, read_zone);
    resources_.read(pack_, read_resource);
    damage_types_.read(pack_, read_damage_type);
    statuses_.read(pack_, read_status);
    objects_.read(pack_, read_object);
    terrain_.read(pack_, read_terrain);
    prompts_.read(pack_, read_prompt);
    skills_.read(pack_, read_skill);
    items_.read(pack_, read_item);
    actors_.read(pack_, read_actor);
    measure_tables(pack_);
    MapReader map_reader(sources, pack_);
    scenarios_.read(pack_, [&](Fields& fields, const engine::Pack& pack, engine::Scenario& scenario) {
      read_scenario(fields, pack, map_reader, scenario);
    });
  }

 private:
  // What rules must know of definitions that are read after them.
  void read_outlines() const {
    const auto read_own_tags = [&](const Node& body, engine::Definition& it) { read_tags(body, pack_, it); };
    statuses_.each(read_own_tags);
    objects_.each(read_own_tags);
    skills_.each(read_own_tags);
    items_.each(read_own_tags);
    actors_.each(read_own_tags);
    items_.each([](const Node& body, engine::Ability& item) { item.instant = body["instant"].is_true(); });
    statuses_.each([](const Node& body, engine::StatusKind& status) {
      if (body.has("shield")) status.shield.emplace();
      if (body.has("aura")) status.passives.aura.emplace();
    });
  }

  // For definitions of which every use would be blamed too if they were broken.
  static void stop_at_fault(Sources& sources, const auto& read) {
    const std::size_t before = sources.problems().count();
    read();
    if (sources.problems().count() > before) sources.problems().throw_if_any();
  }

  void read_tiles(Sources& sources) const {
    stop_at_fault(sources, [&] {
      terrain_.each([&](const Node& body, engine::TerrainKind& kind) { add_tile(body, pack_, kind); });
    });
  }

  void read_formulas(Sources& sources) const {
    formulas_.each([&](const Node& body, engine::NamedFormula& formula) { read_formula_text(body, pack_, formula); });
    stop_at_fault(sources, [&] {
      formulas_.each(
          [&](const Node& body, const engine::NamedFormula& /*formula*/) { check_named_formula(body, pack_); });
    });
  }

  void read_tables(Sources& sources, Sheets& sheets) const {
    stop_at_fault(sources, [&] {
      tables_.each([&](const Node& body, engine::Table& table) { read_table(body, pack_, sheets, table); });
    });
  }

  engine::Pack& pack_;
  Section<engine::Table> tables_{pack_.tables};
  Section<engine::Stat> stats_{pack_.stats};
  Section<engine::Resource> resources_{pack_.resources};
  Section<engine::VariableKind> variables_{pack_.variables};
  Section<engine::NamedFormula> formulas_{pack_.formulas};
  Section<engine::Zone> zones_{pack_.zones};
  Section<engine::DamageType> damage_types_{pack_.damage_types};
  Section<engine::StatusKind> statuses_{pack_.statuses};
  Section<engine::ObjectKind> objects_{pack_.objects};
  Section<engine::TerrainKind> terrain_{pack_.terrain};
  Section<engine::Prompt> prompts_{pack_.prompts};
  Section<engine::Ability> skills_{pack_.skills};
  Section<engine::Ability> items_{pack_.items};
  Section<engine::ActorKind> actors_{pack_.actors};
  Section<engine::Scenario> scenarios_{pack_.scenarios};
};

// Whether every file could be read.
bool declare_included(const Node& list, Sources& sources, const Rows::Declare& declare) {
  bool whole = true;
  for (const Node& name : list.items(limits::files)) {
    const auto path = sources.locate(name);
    if (path && sources.used().contains(*path)) {
      name.fail(fmt::format("{} is already part of the pack", quote(*path)));
    } else if (path) {
      const Node file = sources.document(name, *path);
      file.fields(declare);
      whole = whole && file.is_object();
    }
    whole = whole && path;
  }
  return whole;
}

void read_pack(Fields& fields, engine::Pack& pack, Sources& sources) {
  const Node format = fields.required("format");
  if (const int version = format.number(1, rules::hp).value_or(1); version > format_version) {
    format.fail(fmt::format("format {} is newer than this program, which reads format {}", version, format_version));
    sources.problems().throw_if_any();
  }
  pack.name = read_name(fields.required("name"), pack.ruleset).value_or("");
  read_labels(fields, pack);
  pack.death = fields.optional("death").choice<engine::DeathRule>("death rule").value_or(pack.death);
  pack.critical_percent =
      fields.optional("critical_percent").percent(100, rules::percent).value_or(pack.critical_percent);

  Sections sections(pack);
  Sheets sheets(sources);
  Rows rows(sources, sheets);
  const auto declare_file = [&](Fields& file) {
    file.optional("$schema");
    sections.declare(file);
    rows.note(file);
  };
  declare_file(fields);
  // Without one of its files, every use of that file's names would be blamed too.
  if (!declare_included(fields.optional("include"), sources, declare_file)) sources.problems().throw_if_any();
  if (!rows.declare_all([&](Fields& file) { sections.declare(file); })) sources.problems().throw_if_any();
  // The same holds for a script that does not load.
  if (!read_scripts(fields.optional("scripts"), sources, pack)) sources.problems().throw_if_any();
  pack.default_damage_type = fields.optional("default_damage_type").reference("damage type", pack.damage_types);
  pack.tileset = read_tileset(fields.optional("tileset"), sources);
  sections.read(sources, sheets);
  if (pack.scenarios.empty()) fields.object().fail(R"(a pack needs at least one entry in "scenarios")");
}

}  // namespace

std::shared_ptr<const Pack> load_sources(Sources sources, const engine::Ruleset& ruleset) {
  auto pack = std::make_shared<engine::Pack>();
  pack->ruleset = ruleset;
  sources.root().fields([&](Fields& fields) { read_pack(fields, *pack, sources); });
  sources.problems().throw_if_any();
  pack->uses = engine::mechanisms_of(*pack);
  return std::make_shared<Pack>(Pack{sources.used(), sources.hash(), std::move(pack)});
}

std::shared_ptr<const Pack> load_pack(const std::filesystem::path& folder) { return load_sources(Sources(folder)); }

std::shared_ptr<const Pack> load_pack(const Files& files, const std::string& label, const engine::Ruleset& ruleset) {
  return load_sources(Sources(files, label), ruleset);
}

std::shared_ptr<const Pack> read_under(const engine::Ruleset& ruleset, std::shared_ptr<const Pack> pack) {
  if (pack->rules->ruleset == ruleset) return pack;
  return load_pack(pack->files, pack->rules->name, ruleset);
}

}  // namespace fray::content

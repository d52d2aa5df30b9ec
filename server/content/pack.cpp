#include "fray/content/pack.hpp"

#include <fmt/format.h>

#include "fray/content/definitions.hpp"
#include "fray/content/limits.hpp"
#include "fray/content/sources.hpp"
#include "fray/content/values.hpp"

namespace fray::content {
namespace {

constexpr int format_version = 1;

// One kind of definition. All names are declared before any body is read, so definitions may come in any order.
template <class Value>
class Section {
 public:
  Section(const Node& node, engine::Catalog<Value>& catalog) {
    for (auto& [name, body] : node.entries(limits::definitions)) {
      check_name(body, name);
      Value& value = catalog[name];
      value.name = name;
      bodies_.emplace_back(&value, std::move(body));
    }
  }

  void read(const engine::Pack& pack, void (*read_one)(Fields&, const engine::Pack&, Value&)) const {
    for (const auto& body : bodies_) {
      body.second.fields([&](Fields& fields) {
        read_labels(fields, *body.first);
        read_one(fields, pack, *body.first);
      });
    }
  }

 private:
  std::vector<std::pair<Value*, Node>> bodies_;
};

void read_pack(Fields& fields, engine::Pack& pack, Problems& problems) {
  const Node format = fields.required("format");
  if (const int version = format.number(1, engine::limits::hp).value_or(1); version > format_version) {
    format.fail(fmt::format("format {} is newer than this program, which reads format {}", version, format_version));
    problems.throw_if_any();
  }
  fields.optional("$schema");
  pack.name = read_name(fields.required("name")).value_or("");
  read_labels(fields, pack);
  pack.death = fields.optional("death").choice<engine::DeathRule>("death rule").value_or(pack.death);

  const Section skills(fields.optional("skills"), pack.skills);
  const Section items(fields.optional("items"), pack.items);
  const Section actors(fields.optional("actors"), pack.actors);
  const Section scenarios(fields.optional("scenarios"), pack.scenarios);
  skills.read(pack, read_skill);
  items.read(pack, read_item);
  actors.read(pack, read_actor);
  scenarios.read(pack, read_scenario);
  if (pack.scenarios.empty()) fields.object().fail(R"(a pack needs at least one entry in "scenarios")");
}

std::shared_ptr<const Pack> load(Sources sources) {
  auto rules = std::make_shared<engine::Pack>();
  sources.root().fields([&](Fields& fields) { read_pack(fields, *rules, sources.problems()); });
  sources.problems().throw_if_any();
  return std::make_shared<Pack>(Pack{sources.used(), sources.hash(), std::move(rules)});
}

}  // namespace

std::shared_ptr<const Pack> load_pack(const std::filesystem::path& folder) { return load(Sources(folder)); }

std::shared_ptr<const Pack> load_pack(const Files& files, const std::string& label) {
  return load(Sources(files, label));
}

}  // namespace fray::content

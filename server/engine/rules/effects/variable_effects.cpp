#include <algorithm>
#include <vector>

#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/effects/known_effects.hpp"
#include "fray/engine/rules/effects/unseen.hpp"
#include "fray/engine/rules/variables.hpp"

namespace fray::engine::effects {
namespace {

using List = std::vector<Scalar>;

enum class Edit : std::uint8_t { set, add, remove };

constexpr auto names_of(Edit) { return name_list("set", "add", "remove"); }

class EditVariable final : public Effect {
 public:
  EditVariable(Edit edit, EffectFields& fields) : edit_(edit), place_(fields.variable(name_of(edit))) {
    const bool is_list = place_.kind != nullptr && std::holds_alternative<List>(place_.kind->initial);
    const bool is_text = place_.kind != nullptr && std::holds_alternative<std::string>(place_.kind->initial);
    if (edit == Edit::add && is_text) fields.fail("add", "this variable is a text, which can only be set");
    if (edit == Edit::remove && place_.kind != nullptr && !is_list)
      fields.fail("remove", R"(this takes an entry out of a list; to lower a number, "add" a negative one)");
    if (is_list && edit == Edit::set) {
      list_ = fields.list("value");
    } else {
      value_ = fields.value_for("value", place_.kind);
    }
  }

  void apply(const Impact& impact) const override {
    World& world = impact.world;
    const Scope scope = scope_of(impact);
    const std::optional<Reference> holder = holder_of(impact);
    if (!holder) return;
    const Scalar given = rolling(world).number_or_text(value_, scope);
    Teams known_to = everyone;
    const Term variable{.subject = place_.holder, .what = place_.kind};
    const VariableValue& old = read_variable(world, variable, scope, known_to);
    VariableValue value = edited(old, given);
    // Whether a secret was changed must not depend on what it was.
    if (edit_ != Edit::set) note_secret(world, known_to);
    assign(world, holder->holder, holder->serial, {place_.kind->name, std::move(value)});
  }

  Reach reach() const override { return place_.holder == Subject::target ? Reach::actor : Reach::once; }
  bool rolls_dice() const override { return value_.rolls_dice(); }

 private:
  // Empty if there is none. The match has no id.
  std::optional<Reference> holder_of(const Impact& impact) const {
    const Occasion& occasion = impact.use.occasion;
    if (place_.holder == Subject::match) return Reference();
    if (place_.holder == Subject::item || place_.holder == Subject::source) {
      const Reference& item = place_.holder == Subject::item ? occasion.item : occasion.source;
      return item.serial != 0 && impact.world.find(item.holder) != nullptr ? std::optional(item) : std::nullopt;
    }
    EntityId id = place_.holder == Subject::self ? impact.user.id : impact.target.id;
    if (place_.holder == Subject::giver) id = occasion.giver;
    return impact.world.find(id) != nullptr ? std::optional(Reference{.holder = id}) : std::nullopt;
  }

  VariableValue edited(const VariableValue& old, const Scalar& given) const {
    const int* number = std::get_if<int>(&given);
    if (const int* before = std::get_if<int>(&old))
      return as_stat(std::int64_t{edit_ == Edit::add ? *before : 0} + (number != nullptr ? *number : 0));
    const Scalar kept = number != nullptr ? given : Scalar(shortened(std::get<std::string>(given)));
    if (std::holds_alternative<std::string>(old))
      return number != nullptr ? std::to_string(*number) : std::get<std::string>(kept);
    if (edit_ == Edit::set) return list_;

    List list = std::get<List>(old);
    const auto found = std::ranges::find(list, kept);
    if (edit_ == Edit::remove && found != list.end()) list.erase(found);
    if (edit_ == Edit::add && std::ssize(list) < limits::list_entries) list.push_back(kept);
    return list;
  }

  // Only a table's cell can be too long. It is cut between two characters.
  static std::string shortened(std::string text) {
    std::size_t size = std::min<std::size_t>(text.size(), limits::text_bytes);
    while (size < text.size() && (text[size] & 0xC0) == 0x80) --size;
    text.resize(size);
    return text;
  }

  Edit edit_;
  VariablePlace place_;
  Formula value_;
  List list_;
};

}  // namespace

std::unique_ptr<Effect> set(EffectFields& fields) { return std::make_unique<EditVariable>(Edit::set, fields); }
std::unique_ptr<Effect> add(EffectFields& fields) { return std::make_unique<EditVariable>(Edit::add, fields); }
std::unique_ptr<Effect> remove(EffectFields& fields) { return std::make_unique<EditVariable>(Edit::remove, fields); }

}  // namespace fray::engine::effects

#include <algorithm>
#include <vector>

#include "fray/engine/rules/actors/zones.hpp"
#include "fray/engine/rules/effects/applying.hpp"
#include "fray/engine/rules/effects/known_effects.hpp"
#include "fray/engine/rules/effects/unseen.hpp"

namespace fray::engine::effects {
namespace {

// Of a zone.
enum class Spot : std::uint8_t { top, bottom, random };

constexpr auto names_of(Spot) { return name_list("top", "bottom", "random"); }

const Zone* zone_or_bag(EffectFields& fields, std::string_view field) {
  return fields.has(field) ? fields.zone(field) : nullptr;
}

const Zone* zone_but_bag(EffectFields& fields, std::string_view field) {
  if (fields.is_word(field, bag_name)) fields.fail(field, "the bag has no order, so this needs a zone of the pack's");
  return fields.zone(field);
}

// Where items go.
class Into {
 public:
  explicit Into(EffectFields& fields)
      : zone_(zone_or_bag(fields, "into")), spot_(fields.has("onto") ? fields.choice<Spot>("onto") : Spot::bottom) {}

  const Zone* zone() const { return zone_; }
  bool rolls_dice() const { return spot_ == Spot::random; }

  // Empty if there is no room.
  std::optional<Destination> for_item(World& world, Entity& holder, const Item& item) const {
    if (zone_ != nullptr && zone_->shown == Shown::nobody) note_secret(world, 0);
    if (!has_room_for(holder.actor(), zone_, item)) return {};
    // A stack grows at no cost.
    if ((zone_ != nullptr || item.serial != 0 || !item.variables.empty()) && !may_move_items(world)) return {};
    if (spot_ == Spot::bottom || zone_ == nullptr) return Destination{holder, zone_};
    const auto places = static_cast<int>(items_in(holder.actor(), zone_).size()) + 1;
    return Destination{holder, zone_, spot_ == Spot::top ? 0 : world.roller(holder).below(places)};
  }

 private:
  const Zone* zone_;
  Spot spot_;
};

class Create final : public Effect {
 public:
  Create(EffectFields& fields, std::string_view name)
      : table_(fields.table_of_items(name)),
        item_(table_ == nullptr ? fields.item(name) : nullptr),
        count_(fields.formula_or("count", 1, limits::item_count, 1)),
        into_(fields),
        variables_(fields.has("variables") ? fields.variables("variables") : Variables()) {
    count_.least = 0;
  }

  void apply(const Impact& impact) const override {
    World& world = impact.world;
    int left = rolling(world).bounded(count_, scope_of(impact));
    for (int made = 0; left > 0 && made < limits::separate_items; ++made) {
      const Ability* kind = table_ != nullptr ? draw_item(world, *table_, impact.user) : item_;
      if (kind == nullptr || (table_ != nullptr && !may_move_items(world))) break;
      Item item = new_item(*kind, variables_);
      if (table_ == nullptr && into_.zone() == nullptr && item.variables.empty()) item.count = left;
      left -= item.count;
      if (const auto to = into_.for_item(world, impact.target, item)) create_item(world, std::move(item), *to);
    }
    apply_item_change(world, impact.target, nullptr, into_.zone(), impact.use.source);
  }

  std::int64_t worth(const PlannedImpact& plan) const override { return plan.for_user(1); }
  bool may_give_an_item() const override { return true; }
  const Definition* gift() const override { return item_; }
  bool rolls_dice() const override { return table_ != nullptr || count_.formula.rolls_dice() || into_.rolls_dice(); }

 private:
  const Table* table_;
  const Ability* item_;
  Bounded count_;
  Into into_;
  Variables variables_;
};

// Which items an effect takes: the rule's own, the one that set it off, or some of a zone's.
class Selection {
 public:
  // It outlasts changes to the holder's list.
  struct Pick {
    const Item* find(const Actor& actor) const {
      const auto found =
          std::ranges::find_if(actor.items, [&](const Item& it) { return it.serial == serial && it.what == what; });
      return found != actor.items.end() ? &*found : nullptr;
    }

    const Definition* what = nullptr;
    int serial = 0;
    int count = 1;
  };

  Selection(EffectFields& fields, std::string_view name) {
    if (fields.is_word(name, "item")) subject_ = Subject::item;
    if (fields.is_word(name, "source")) subject_ = Subject::source;
    if (subject_ == Subject::item) fields.require_own_item(name);
    if (subject_) return;
    count_ = fields.is_word(name, "all") ? Bounded{Formula(limits::hp)} : fields.formula(name, 0, limits::hp);
    from_ = zone_or_bag(fields, "from");
    if (fields.has("item")) item_ = fields.item("item");
    if (fields.has("tag")) tag_ = fields.tag("tag");
    if (fields.has("pick")) spot_ = fields.choice<Spot>("pick");
  }

  Reach reach() const { return subject_ ? Reach::once : Reach::actor; }
  bool rolls_dice() const { return spot_ == Spot::random || count_.formula.rolls_dice(); }

  // Null if nobody holds the one that is meant.
  Entity* holder(const Impact& impact) const {
    return subject_ ? impact.world.find(reference(impact).holder) : &impact.target;
  }

  std::vector<Pick> picks(const Impact& impact, Entity& holder) const {
    if (subject_) {
      const Reference& one = reference(impact);
      return one.serial != 0 ? std::vector<Pick>{{one.what, one.serial}} : std::vector<Pick>();
    }
    note_secret(impact.world, audience_of(shown_of(from_), holder.team));
    std::vector<Pick> all;
    for (const Item& item : items_in(holder.actor(), from_)) {
      if ((item_ == nullptr || item.what == item_) && (tag_.empty() || item.what->has_tag(tag_)))
        all.push_back({item.what, item.serial, item.count});
    }
    if (spot_ == Spot::bottom) std::ranges::reverse(all);

    int left = rolling(impact.world).bounded(count_, scope_of(impact));
    auto next = all.begin();
    for (; next != all.end() && left > 0; left -= next++->count) {
      const auto choices = static_cast<int>(all.end() - next);
      if (spot_ == Spot::random && choices > 1) std::iter_swap(next, next + impact.world.roller(holder).below(choices));
      next->count = std::min(next->count, left);
    }
    all.erase(next, all.end());
    return all;
  }

 private:
  const Reference& reference(const Impact& impact) const {
    return subject_ == Subject::item ? impact.use.occasion.item : impact.use.occasion.source;
  }

  std::optional<Subject> subject_;
  Bounded count_;
  const Zone* from_ = nullptr;
  const Ability* item_ = nullptr;
  std::string tag_;
  Spot spot_ = Spot::top;
};

class Destroy final : public Effect {
 public:
  explicit Destroy(EffectFields& fields) : selection_(fields, "destroy") {}

  void apply(const Impact& impact) const override {
    Entity* holder = selection_.holder(impact);
    if (holder == nullptr) return;
    const Zone* from = nullptr;
    for (const Selection::Pick& pick : selection_.picks(impact, *holder)) {
      const Item* item = pick.find(holder->actor());
      if (item == nullptr) continue;
      from = item->zone;
      destroy_item(impact.world, *holder, *item, pick.count);
    }
    apply_item_change(impact.world, *holder, from, nullptr, impact.use.source);
  }

  Reach reach() const override { return selection_.reach(); }
  bool rolls_dice() const override { return selection_.rolls_dice(); }

 private:
  Selection selection_;
};

class MoveItems final : public Effect {
 public:
  explicit MoveItems(EffectFields& fields) : selection_(fields, "move"), into_(fields), steals_(fields.has("steal")) {
    if (steals_) fields.require_true("steal");
  }

  void apply(const Impact& impact) const override {
    World& world = impact.world;
    Entity* holder = selection_.holder(impact);
    if (holder == nullptr || (steals_ && !impact.user.is_actor())) return;
    Entity& receiver = steals_ ? impact.user : *holder;
    const Zone* from = nullptr;
    for (const Selection::Pick& pick : selection_.picks(impact, *holder)) {
      const int at_once = into_.zone() == nullptr ? pick.count : 1;
      for (int left = pick.count; left > 0; left -= at_once) {
        const Item* item = pick.find(holder->actor());
        const auto to = item != nullptr ? into_.for_item(world, receiver, *item) : std::nullopt;
        if (!to) break;
        from = item->zone;
        move_item(world, Transfer::move, *holder, *item, *to, at_once);
      }
    }
    apply_item_change(world, *holder, from, &receiver == holder ? into_.zone() : nullptr, impact.use.source);
    if (&receiver != holder) apply_item_change(world, receiver, nullptr, into_.zone(), impact.use.source);
  }

  Reach reach() const override { return selection_.reach(); }
  bool rolls_dice() const override { return selection_.rolls_dice() || into_.rolls_dice(); }

 private:
  Selection selection_;
  Into into_;
  bool steals_;
};

class Draw final : public Effect {
 public:
  explicit Draw(EffectFields& fields)
      : count_(fields.formula("draw", 0, limits::separate_items)),
        from_(zone_but_bag(fields, "from")),
        into_(fields.zone("into")) {}

  void apply(const Impact& impact) const override {
    int left = rolling(impact.world).bounded(count_, scope_of(impact));
    while (left-- > 0 && engine::draw(impact.world, impact.target, *from_, into_))
      impact.world.effort() += effort_of::object_turn;
  }

  std::int64_t worth(const PlannedImpact& plan) const override {
    return plan.in_combat ? plan.for_user(estimating(plan.world).bounded(count_, scope_of(plan))) : 0;
  }

  bool rolls_dice() const override { return count_.formula.rolls_dice(); }

 private:
  Bounded count_;
  const Zone* from_;
  const Zone* into_;
};

class Shuffle final : public Effect {
 public:
  explicit Shuffle(EffectFields& fields) : zone_(zone_but_bag(fields, "shuffle")) {}

  void apply(const Impact& impact) const override {
    if (has_zone(impact.target.actor(), zone_)) engine::shuffle(impact.world, impact.target, *zone_);
  }

  bool rolls_dice() const override { return true; }

 private:
  const Zone* zone_;
};

}  // namespace

std::unique_ptr<Effect> grant(EffectFields& fields) { return std::make_unique<Create>(fields, "grant"); }
std::unique_ptr<Effect> create(EffectFields& fields) { return std::make_unique<Create>(fields, "create"); }
std::unique_ptr<Effect> destroy(EffectFields& fields) { return std::make_unique<Destroy>(fields); }
std::unique_ptr<Effect> move(EffectFields& fields) { return std::make_unique<MoveItems>(fields); }
std::unique_ptr<Effect> draw(EffectFields& fields) { return std::make_unique<Draw>(fields); }
std::unique_ptr<Effect> shuffle(EffectFields& fields) { return std::make_unique<Shuffle>(fields); }

}  // namespace fray::engine::effects

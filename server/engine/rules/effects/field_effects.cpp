#include <algorithm>

#include "fray/engine/rules/effects/known_effects.hpp"
#include "fray/engine/space/floors.hpp"
#include "fray/engine/space/fog.hpp"

namespace fray::engine::effects {
namespace {

// Doors, stairs and goals hold the map together.
bool may_change(Tile tile) { return tile == Tile::floor || tile == Tile::wall || tile == Tile::water || is_own(tile); }

void change_cell(World& world, Cell cell, Tile tile) {
  const std::string glyph(1, world.pack().tiles.glyph_of(tile));
  auto place = std::ranges::lower_bound(world.changed_cells, cell, {}, &ChangedCell::at);
  if (place == world.changed_cells.end() || place->at != cell) place = world.changed_cells.insert(place, {cell});
  place->glyph = glyph;
  world.terrain.tiles.set(cell, tile);
  // Under fog, a team learns of it by looking.
  world.emit(event::TerrainChanged{cell, glyph}, world.has_fog() ? 0 : everyone);
}

class ChangeTerrain final : public Effect {
 public:
  explicit ChangeTerrain(EffectFields& fields)
      : tile_(fields.terrain("terrain")), radius_(fields.number_or("within", 0, limits::terrain_radius, 0)) {
    if (fields.has("over")) over_ = fields.terrain("over");
  }

  void apply(const Impact& impact) const override {
    World& world = impact.world;
    if (!world.has_map()) return;
    // What has been seen of it, by anyone, cannot be taken back.
    world.step.action.touched_unseen |= world.has_fog();
    bool has_changed = false;
    square_around(impact.aim, radius_).each_cell([&](Cell cell) {
      world.effort() += effort_of::cell;
      if (!changes(world, impact.aim, cell)) return;
      change_cell(world, cell, tile_);
      has_changed = true;
    });
    if (!has_changed) return;
    for (TeamViews& views : world.indexes.views) views.of_eyes.clear();
    for (const Knowledge& knowledge : world.knowledge) look_around(world, knowledge.team);
  }

  Reach reach() const override { return Reach::place; }
  bool changes_terrain() const override { return true; }

 private:
  bool changes(const World& world, Cell centre, Cell cell) const {
    const Tile tile = world.terrain[cell];
    return tile != tile_ && may_change(tile) && tile == over_.value_or(tile) &&
           world.compass().is_within(cell - centre, radius_) && on_same_floor(world, centre, cell) &&
           (is_walkable(tile_) || world.indexes.occupants[cell] == EntityId::none);
  }

  Tile tile_;
  int radius_;
  std::optional<Tile> over_;
};

class Win final : public Effect {
 public:
  void apply(const Impact& impact) const override {
    if (!impact.world.scripted_outcome) impact.world.scripted_outcome = {impact.target.team, Ending::goal};
  }

  std::int64_t worth(const PlannedImpact& plan) const override { return plan.for_user(limits::hp); }
};

}  // namespace

std::unique_ptr<Effect> terrain(EffectFields& fields) { return std::make_unique<ChangeTerrain>(fields); }

std::unique_ptr<Effect> win(EffectFields& fields) {
  fields.require_true("win");
  return std::make_unique<Win>();
}

}  // namespace fray::engine::effects

#pragma once

#include "fray/client/ui/looks.hpp"

namespace fray::client::ui {

// What is true of one cell, beside its terrain. A cell with terrain that is not `visible` is remembered.
struct Marks {
  bool visible : 1 = false;
  // While aiming: where the aim may go, and what it would hit from where it is.
  bool range : 1 = false;
  bool area : 1 = false;
  // The way that the actor, or its shot, would take.
  bool path : 1 = false;
  // An enemy's wind-up will hit it; a friend's will.
  bool danger : 1 = false;
  bool friendly_windup : 1 = false;
  // Where the player is travelling to, or has sealed a choice for.
  bool destination : 1 = false;
  // A teammate has just pointed at it.
  bool pinged : 1 = false;
  // The selected actor could march there; could strike the enemy who stands there.
  bool reach : 1 = false;
  bool prey : 1 = false;
  // The enemy under the cursor could strike there in its next turn or, with all threats shown, any enemy could.
  bool threat : 1 = false;
  // The enemy under the cursor could stand there.
  bool foe_reach : 1 = false;
};

// The part of the map to draw: the floor that the viewer is on, or looks at. Cells are in the map's own coordinates.
struct Board {
  protocol::Floor floor;
  // What the camera follows: the cursor when keys move it, or else the viewer's actor.
  protocol::Cell focus{};
  // Of aiming, looking or marching.
  std::optional<protocol::Cell> cursor;
  // Those on this floor, back to front: corpses, items, objects, living actors. Valid until the next call of the app
  // that is not const. An object is at `position(App::tick())`, and an entity covers `size` cells from there.
  std::vector<const protocol::Entity*> entities;
  // The id of the actor that the keys command, or 0.
  int mine = 0;
  // The ids of those who have acted in this phase, or have sealed their choice.
  std::vector<int> done;
  // In rounds, those of the player's own that have yet to.
  std::vector<int> due;
  // Of the floor, row by row.
  std::vector<Marks> marks;

  bool contains(protocol::Cell cell) const {
    return cell[0] >= floor.at[0] && cell[0] < floor.at[0] + floor.size[0] && cell[1] >= floor.at[1] &&
           cell[1] < floor.at[1] + floor.size[1];
  }
  int index_of(protocol::Cell cell) const { return ((cell[1] - floor.at[1]) * floor.size[0]) + cell[0] - floor.at[0]; }
  Marks marks_at(protocol::Cell cell) const { return contains(cell) ? marks[index_of(cell)] : Marks{}; }
};

}  // namespace fray::client::ui

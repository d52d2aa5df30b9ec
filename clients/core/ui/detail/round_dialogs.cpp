#include "fray/client/ui/detail/company.hpp"
#include "fray/client/ui/detail/dialogs.hpp"
#include "fray/client/ui/detail/rounds.hpp"

namespace fray::client::ui::detail {

Page actions_page(Play& play) {
  return [&play](Form& form) {
    const Match& match = play.match();
    const protocol::Entity& actor = *play.actor();
    const auto offer = [&](std::string label, Key key) {
      form.button(
          std::move(label),
          [&play, key] {
            play.pages.close_all();
            play.press(key);
          },
          key);
    };
    const auto is_listed = [&](const char* kind) { return !ways_of(match, actor.id, {.kind = kind}).empty(); };
    form.menu.title = {label_of(match, actor)};
    if (is_listed("attack")) offer("Attack", key::attack);
    const std::vector<Thing> things = things_of(actor);
    for (int place = 0; place < std::ssize(things); ++place) {
      const Thing& thing = things[place];
      if (!seems_ready(match, actor, thing)) continue;
      const Handler use = [&play, place] {
        play.pages.close_all();
        play.use(place);
      };
      Row& row = form.button(label_of(*thing.ability), use, thing.key);
      row.value = price_text(thing.ability->price);
      row.description = description_of(*thing.ability, /*on_map=*/true);
    }
    if (is_listed("pick_up")) offer("Pick up", key::pick_up);
    if (is_listed("stairs"))
      offer("Take the stairs",
            terrain_at(match.state, actor.cell()) == Terrain::stairs_up ? key::stairs_up : key::stairs_down);
    if (is_listed("wait")) offer("Wait", key::wait);
    if (play.can_undo_march()) offer("Undo the move", key::cancel);
    offer("Items", key::inventory);
    offer("Stats", key::sheet);
    offer("End the turn", key::end_turn);
  };
}

Page end_phase_page(Play& play) {
  return [&play](Form& form) {
    std::vector<std::string> names;
    for (const protocol::Entity* actor : yet_to_act(play.match())) names.push_back(label_of(play.match(), *actor));
    form.menu.title = {"End the turn?", Tone::notice};
    form.say("Yet to act: " + names_text(std::move(names)) + '.');
    const Handler end = [&play] {
      play.pages.close_all();
      play.session.command({.kind = "end_turn"});
    };
    form.button("Yes, end it", end, key::end_turn);
    form.button("No, play on", [&play] { play.pages.close(); }, U'n');
  };
}

}  // namespace fray::client::ui::detail

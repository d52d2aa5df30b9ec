#include "fray/client/ui/detail/dialogs.hpp"

namespace fray::client::ui::detail {
namespace {

struct ListedCommand {
  Key key;
  const char* label;
  bool needs_map = false;
  // Rounds have no orders that last.
  bool is_order = false;
};

constexpr auto listed_commands = std::to_array<ListedCommand>({
    {key::explore, "Explore", true, true},
    {key::follow, "Follow a friend", true, true},
    {key::stairs_down, "Take the stairs down", true, true},
    {key::stairs_up, "Take the stairs up", true, true},
    {key::rest, "Rest", false, true},
    {key::hurry, "Hurry whoever keeps you waiting"},
    {key::view_friend, "Look at a friend, or a ping", true},
    {key::ping, "Ping this cell", true},
    {key::threat, "Show or hide enemy threat", true},
    {key::look, "Look"},
    {key::sheet, "Skills and stats"},
    {key::inventory, "Items"},
    {key::zones, "Piles and equipment"},
    {key::next_slot, "See what a skill would do"},
    {key::prompt, "Open a choice or a shop"},
    {key::end_turn, "End the turn"},
    {key::withdraw, "Withdraw your orders or your choice"},
    {key::players, "Players"},
    {key::messages, "Earlier messages"},
    {key::earlier_chat, "Earlier chat"},
    {key::own_matches, "Your matches"},
    {key::mark, "Something went wrong here"},
});

}  // namespace

// For a gamepad, which has too few buttons, and for whoever has yet to learn the keys.
Page commands_page(Play& play) {
  return [&play](Form& form) {
    form.menu.title = {"Commands"};
    for (const ListedCommand& command : listed_commands) {
      if (command.needs_map && !play.match().has_map()) continue;
      if (command.is_order && play.match().has_rounds()) continue;
      const Handler press = [&play, key = command.key] {
        play.pages.close_all();
        play.press(key);
      };
      form.button(command.label, press, command.key);
    }
  };
}

}  // namespace fray::client::ui::detail

#pragma once

#include "fray/client/keys.hpp"
#include "fray/client/narration.hpp"

namespace fray::client::ui {

// A key that does something just now. Drawn as a button, it calls `App::press(key)`.
struct Hint {
  // 0 for a group of keys, such as "arrows".
  Key key = 0;
  // "Enter", "?".
  std::string keys;
  std::string meaning;
};

struct Row {
  enum class Kind : std::uint8_t {
    // `value` is a note to its right, such as a price.
    button,
    // `value` is what has been typed. The caret is at its end while the row is selected.
    field,
    // `value` is one of several; left, right and choosing the row change it.
    choice,
    // These two cannot be selected. A fact is a table's row: `label`, and `value` in a second column.
    heading,
    fact,
  };

  Kind kind = Kind::button;
  std::string label;
  std::string value;
  // To show, wrapped, while the row is selected.
  std::string description;
  // A key that chooses the row at once, or 0.
  Key key = 0;
  // If not, it is drawn faint.
  bool enabled = true;
  // Of a fact that has no value.
  Tone tone = Tone::plain;

  bool is_selectable() const { return kind != Kind::heading && kind != Kind::fact; }
};

// Every screen but the match itself is a menu, and so is every dialog over a match.
struct Menu {
  // Only for a front end that wants to dress some of them up.
  enum class Kind : std::uint8_t { plain, connect, lobby, waiting_room, help, inventory, prompt, death, outcome };

  Kind kind = Kind::plain;
  Sentence title;
  // Paragraphs above the rows, to be wrapped.
  std::vector<Sentence> text;
  // There may be more than fit: scroll so that `selected` shows.
  std::vector<Row> rows;
  // Highlighted if it is selectable. In a menu with no such row it is the first row to show.
  int selected = 0;
  // What went wrong, such as a wrong code. Usually empty.
  Sentence notice;
  std::vector<Hint> hints;
};

}  // namespace fray::client::ui

#pragma once

#include <functional>
#include <memory>

#include "fray/client/ui/menu.hpp"

namespace fray::client::ui::detail {

using Handler = std::function<void()>;

// A menu, with what each of its rows and keys does. It is filled afresh for every use, so it is never out of date.
struct Form {
  struct Control {
    Handler choose;
    // Of a field.
    std::string* text = nullptr;
    // Of a choice: by how many places.
    std::function<void(int)> turn;
  };

  void say(std::string text, Tone tone = Tone::plain);
  void heading(std::string label) { add({.kind = Row::Kind::heading, .label = std::move(label)}, {}); }
  void fact(std::string label, std::string value) { add({Row::Kind::fact, std::move(label), std::move(value)}, {}); }
  void line(const Sentence& text) { add({.kind = Row::Kind::fact, .label = text.text, .tone = text.tone}, {}); }
  // The reference lasts until the next row is added.
  Row& button(std::string label, Handler handler, Key key = 0);
  Row& field(std::string label, std::string& text, Handler on_enter);
  Row& choice(std::string label, const std::vector<std::string>& values, int& chosen);
  void on(Key key, std::string meaning, Handler handler);

  Menu menu;
  // One for each row.
  std::vector<Control> controls;
  // One for each of the menu's hints.
  std::vector<Handler> shortcuts;
  // The row that was selected as the filling began.
  int selected = 0;

 private:
  Row& add(Row row, Control control);
};

// Fills a form. What the player types and picks there lives in its captures.
using Page = std::function<void(Form&)>;

// The open pages, of which only the last shows. Escape closes it, unless it gives that key another meaning.
class Pages {
 public:
  // It closes by itself when `stays` says no.
  void open(Page page, std::function<bool()> stays = {});
  void close();
  void close_all() { open_.clear(); }
  void close_outdated();
  bool empty() const { return open_.empty(); }

  // These need an open page.
  Menu menu() const;
  bool wants_text() const;
  // Returns whether the page had a use for it.
  bool press(Key key);
  void select(int row);
  void choose(int row);

 private:
  struct Open {
    Page page;
    std::function<bool()> stays;
    int selected = 0;
  };

  Form fill() const;
  bool navigate(const Form& form, Key key);

  // Shared, so that a handler may close the page that it belongs to.
  std::vector<std::shared_ptr<Open>> open_;
};

}  // namespace fray::client::ui::detail

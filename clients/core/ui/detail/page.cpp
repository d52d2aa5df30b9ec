#include "fray/client/ui/detail/page.hpp"

#include <algorithm>

namespace fray::client::ui::detail {
namespace {

constexpr int page_rows = 10;

bool can_select(const Menu& menu, int row) {
  return row >= 0 && row < std::ssize(menu.rows) && menu.rows[row].is_selectable();
}

// The row `by` away, or the next one on from there that can be selected. A menu without such rows just scrolls.
int row_after(const Menu& menu, int from, int by) {
  const auto count = static_cast<int>(menu.rows.size());
  const bool scrolls = std::ranges::none_of(menu.rows, &Row::is_selectable);
  const int step = by < 0 ? -1 : 1;
  int row = from + by;
  if (scrolls || by != step) row = std::max(0, std::min(row, count - 1));
  if (scrolls) return row;
  row = (row + count) % count;
  while (!can_select(menu, row)) row = (row + step + count) % count;
  return row;
}

int rows_moved_by(Key key) {
  if (key == key::up || key == U'k') return -1;
  if (key == key::down || key == U'j' || key == key::tab) return 1;
  if (key == key::page_up) return -page_rows;
  return key == key::page_down ? page_rows : 0;
}

}  // namespace

void Form::say(std::string text, Tone tone) {
  if (!text.empty()) menu.text.push_back({std::move(text), tone});
}

Row& Form::button(std::string label, Handler handler, Key key) {
  return add({.label = std::move(label), .key = key}, {std::move(handler)});
}

Row& Form::field(std::string label, std::string& text, Handler on_enter) {
  return add({Row::Kind::field, std::move(label), text}, {std::move(on_enter), &text});
}

Row& Form::choice(std::string label, const std::vector<std::string>& values, int& chosen) {
  const auto turn = [&chosen, count = static_cast<int>(values.size())](int by) {
    chosen = (chosen + by + count) % count;
  };
  return add({Row::Kind::choice, std::move(label), values.at(chosen)}, {[turn] { turn(1); }, nullptr, turn});
}

void Form::on(Key key, std::string meaning, Handler handler) {
  menu.hints.push_back({key, name_of(key), std::move(meaning)});
  shortcuts.push_back(std::move(handler));
}

Row& Form::add(Row row, Control control) {
  controls.push_back(std::move(control));
  return menu.rows.emplace_back(std::move(row));
}

void Pages::open(Page page, std::function<bool()> stays) {
  open_.push_back(std::make_shared<Open>(Open{std::move(page), std::move(stays)}));
}

void Pages::close() {
  if (!open_.empty()) open_.pop_back();
}

void Pages::close_outdated() {
  std::erase_if(open_, [](const std::shared_ptr<Open>& open) { return open->stays && !open->stays(); });
}

Form Pages::fill() const {
  Open& top = *open_.back();
  Form form;
  form.selected = top.selected;
  top.page(form);
  form.menu.selected = top.selected = row_after(form.menu, top.selected, 0);
  return form;
}

Menu Pages::menu() const {
  Menu menu = fill().menu;
  if (std::ranges::count(menu.hints, key::escape, &Hint::key) == 0) menu.hints.push_back({key::escape, "Esc", "back"});
  if (can_select(menu, menu.selected) && std::ranges::count(menu.hints, key::enter, &Hint::key) == 0) {
    const bool is_choice = menu.rows[menu.selected].kind == Row::Kind::choice;
    menu.hints.insert(menu.hints.begin(),
                      is_choice ? Hint{key::right, "←→", "change"} : Hint{key::enter, "Enter", "choose"});
  }
  if (menu.rows.size() > 1)
    menu.hints.insert(menu.hints.begin(), {0, "↑↓", can_select(menu, menu.selected) ? "select" : "scroll"});
  return menu;
}

bool Pages::wants_text() const {
  const Form form = fill();
  return can_select(form.menu, form.menu.selected) && form.controls[form.menu.selected].text != nullptr;
}

bool Pages::press(Key key) {
  const std::shared_ptr<Open> kept = open_.back();
  const Form form = fill();
  const Menu& menu = form.menu;
  if (can_select(menu, menu.selected)) {
    std::string* const text = form.controls[menu.selected].text;
    if (text != nullptr && edit_text(*text, key)) return true;
  }
  if (const auto hint = std::ranges::find(menu.hints, key, &Hint::key); hint != menu.hints.end()) {
    form.shortcuts[hint - menu.hints.begin()]();
  } else if (const auto row = std::ranges::find(menu.rows, key, &Row::key); row != menu.rows.end()) {
    choose(static_cast<int>(row - menu.rows.begin()));
  } else {
    return navigate(form, key);
  }
  return true;
}

bool Pages::navigate(const Form& form, Key key) {
  const int row = form.menu.selected;
  const bool has_row = can_select(form.menu, row);
  const std::string dir = direction_for(key).value_or("");
  if (const int by = rows_moved_by(key); by != 0) {
    open_.back()->selected = row_after(form.menu, row, by);
  } else if (key == key::escape || (key == key::enter && !has_row)) {
    close();
  } else if (key == key::enter) {
    if (form.controls[row].choose) form.controls[row].choose();
  } else if (has_row && form.controls[row].turn && (dir == "e" || dir == "w")) {
    form.controls[row].turn(dir == "e" ? 1 : -1);
  } else {
    return false;
  }
  return true;
}

void Pages::select(int row) {
  if (can_select(fill().menu, row)) open_.back()->selected = row;
}

// A click on a field only puts the caret there.
void Pages::choose(int row) {
  const std::shared_ptr<Open> kept = open_.back();
  const Form form = fill();
  if (!can_select(form.menu, row)) return;
  kept->selected = row;
  const Form::Control& control = form.controls[row];
  if (control.text == nullptr && control.choose) control.choose();
}

}  // namespace fray::client::ui::detail

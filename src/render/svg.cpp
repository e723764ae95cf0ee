#include "render/svg.hpp"

#include <fmt/format.h>

#include <array>

#include "render/table.hpp"
#include "support/text.hpp"

namespace insanity {
namespace {

std::string coordinates(std::span<const Point> points) {
  std::string list;
  for (const auto [x, y] : points)
    list += fmt::format("{}{:.2f},{:.2f}", list.empty() ? "" : " ", x, y);
  return list;
}

}  // namespace

void Svg::add_shape(std::string_view shape, const Pen& pen) {
  body_ += fmt::format(R"(<{} fill="{}" stroke="{}" stroke-width="{:g}")", shape,
                       pen.fill ? pen.fill->hex() : "none", pen.stroke.hex(), pen.width);
  if (!pen.dashes.empty()) body_ += fmt::format(R"( stroke-dasharray="{}")", pen.dashes);
  body_ += "/>\n";
}

void Svg::line(Point from, Point to, const Pen& pen) {
  polyline(std::array{from, to}, pen);
}

void Svg::polyline(std::span<const Point> points, const Pen& pen) {
  add_shape(fmt::format(R"(polyline points="{}")", coordinates(points)), pen);
}

void Svg::polygon(std::span<const Point> corners, const Pen& pen) {
  add_shape(fmt::format(R"(polygon points="{}")", coordinates(corners)), pen);
}

void Svg::rectangle(Point corner, Point size, const Pen& pen) {
  add_shape(fmt::format(R"(rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}")", corner.x,
                        corner.y, size.x, size.y),
            pen);
}

void Svg::circle(Point center, double radius, const Pen& pen) {
  add_shape(fmt::format(R"(circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}")", center.x, center.y, radius),
            pen);
}

void Svg::text(Point at, std::string_view words, const Font& font) {
  constexpr std::array<std::string_view, 3> anchors{"start", "middle", "end"};
  const std::string turn =
      font.turn == 0
          ? ""
          : fmt::format(R"svg( transform="rotate({:g} {:.2f} {:.2f})")svg", font.turn, at.x, at.y);
  body_ += fmt::format(
      R"(<text x="{:.2f}" y="{:.2f}" font-size="{:.3g}" text-anchor="{}" fill="{}"{}{}>{}</text>)",
      at.x, at.y + (0.35 * font.size), font.size, anchors.at(static_cast<std::size_t>(font.align)),
      font.ink.hex(), font.bold ? R"( font-weight="bold")" : "", turn, escape_markup(words));
  body_ += '\n';
}

void Svg::label(Point at, std::string_view name, Paint ground, double size, double room) {
  text(at, name,
       {.size = std::min(size, room / text_width(name)), .ink = ground.ink(), .bold = true});
}

std::string Svg::finish(Point size, std::string_view title, std::string_view unit) const {
  // A browser would add margins of its own, and shrink the picture to fit between them.
  const std::string page =
      unit.empty() ? ""
                   : fmt::format("<style>@page {{ size: {0:g}{2} {1:g}{2}; margin: 0 }}</style>\n",
                                 size.x, size.y, unit);
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:g}{2}" height="{1:g}{2}" )"
      R"(viewBox="0 0 {0:g} {1:g}" font-family="Helvetica, Arial, sans-serif" stroke-linejoin="round">)"
      "\n<title>{3}</title>\n{5}"
      R"(<rect width="{0:g}" height="{1:g}" fill="#ffffff"/>)"
      "\n{4}</svg>\n",
      size.x, size.y, unit, escape_markup(title), body_, page);
}

double text_width(std::string_view words) {
  double width = 0.62 * static_cast<double>(display_width(words));
  for (const char c : words) {
    if (c >= 'A' && c <= 'Z') width += 0.14;
    if (std::string_view("mwMW@%").find(c) != std::string_view::npos) width += 0.3;
  }
  return width;
}

}  // namespace insanity

#include "make/generate/dealing.hpp"

namespace insanity {

std::vector<Color> deck(std::size_t colors, std::size_t copies, Random& random) {
  std::vector<Color> cards(colors * copies);
  for (std::size_t card = 0; card < cards.size(); ++card)
    cards[card] = static_cast<Color>(card % colors);
  random.shuffle(cards);
  return cards;
}

std::vector<Color> draws(std::size_t colors, std::size_t count, Random& random) {
  std::vector<Color> cards(count);
  for (Color& card : cards) card = random.below(colors);
  return cards;
}

std::vector<Color> turned_at_random(const std::vector<Color>& faces, const Shape& shape,
                                    Random& random) {
  std::vector<Color> turned(faces.size());
  for (std::size_t first = 0; first < faces.size(); first += shape.face_count()) {
    const auto rotation = static_cast<Rotation>(random.below(shape.rotation_count()));
    for (std::size_t position = 0; position < shape.face_count(); ++position) {
      turned[first + position] = faces[first + shape.face_at(rotation, position)];
    }
  }
  return turned;
}

}  // namespace insanity

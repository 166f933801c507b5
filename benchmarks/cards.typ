// The same design as card.j2. `--input single=yes` gives a card a page, for PNG export.
#let cards = json("cards.json")
#let (card-width, card-height) = (2.5in, 3.5in)
#let (inner-width, panel-height, inset) = (card-width - 6mm, card-height - 51mm, 2.5mm)

#set text(font: "Source Sans 3", size: 9pt, top-edge: 0.9em, bottom-edge: -0.3em, hyphenate: false)
#set par(leading: 0pt, linebreaks: "simple")

#let fitted-name(name) = context {
  let sized(size) = text(size, font: "Alegreya", weight: "bold", fill: white, name)
  let share = calc.min(1, (inner-width - 10mm) / measure(sized(13pt)).width)
  sized(calc.floor(13 * 4 * share) * 0.25pt)
}

// Tries the full size first, then bisects in quarter points, as printkit does.
#let fitted-text(runs) = context {
  // With `strong` and `emph` in place of `text`, the whole build takes twice the time and memory.
  let body = for (style, words) in runs {
    if style == "bold" { text(weight: "bold", words) }
    else if style == "italic" { text(style: "italic", words) }
    else { words }
  }
  let sized(quarters) = text(quarters * 0.25pt, body)
  let fits(quarters) = measure(sized(quarters), width: inner-width - 2 * inset).height <= panel-height - 2 * inset
  let (low, high) = (6 * 4, 9 * 4)
  if fits(high) { return sized(high) }
  high -= 1
  while low < high {
    let middle = calc.quo(low + high + 1, 2)
    if fits(middle) { low = middle } else { high = middle - 1 }
  }
  sized(low)
}

#let face(card) = block(width: card-width, height: card-height, fill: rgb(card.color), inset: 3mm, {
  place(block(height: 9mm, align(horizon, fitted-name(card.name))))
  place(right, dy: 0.5mm, block(width: 8mm, height: 8mm, radius: 4mm, fill: white,
    align(center + horizon, text(12pt, weight: "bold", str(card.cost)))))
  place(dy: 10.5mm, block(width: 100%, height: 28mm, radius: 1.5mm, fill: rgb(card.color).lighten(70%),
    align(center + horizon, text(11pt, weight: "bold", card.type))))
  place(dy: 40mm, block(width: 100%, height: panel-height, radius: 1.5mm, fill: white, inset: inset,
    fitted-text(card.runs)))
  place(bottom + right, dy: -0.5mm, text(7pt, fill: white, card.number))
})

#let (side, head) = ((210mm - 3 * card-width) / 2, (297mm - 3 * card-height) / 2)
#let cut-marks = for n in range(4) {
  for y in (head - 5mm, 297mm - head + 1mm) {
    place(top + left, line(start: (side + n * card-width, y), angle: 90deg, length: 4mm, stroke: 0.25pt))
  }
  for x in (side - 5mm, 210mm - side + 1mm) {
    place(top + left, line(start: (x, head + n * card-height), length: 4mm, stroke: 0.25pt))
  }
}

#if "single" in sys.inputs {
  set page(width: card-width, height: card-height, margin: 0pt)
  for card in cards { pagebreak(weak: true) + face(card) }
} else {
  set page(paper: "a4", margin: (x: side, top: head, bottom: 0pt), background: cut-marks)
  // A run of pages for each sheet lets Typst lay them out on all cores.
  for sheet in cards.chunks(9) {
    pagebreak(weak: true)
    for (n, card) in sheet.enumerate() {
      place(dx: calc.rem(n, 3) * card-width, dy: calc.quo(n, 3) * card-height, face(card))
    }
  }
}

// Sets a list of sheets. Each may have a heading, a lead, a figure, a table and notes.
// One with a figure and no heading is cut to the figure's size, and any other is A4.

#set document(title: if sys.inputs.title != "" { sys.inputs.title })
#set text(font: "Liberation Sans", size: 11pt)

// A figure is an SVG, and over it the labels that need shaping. Their y is that of the baseline.
#let drawn(figure) = box(width: figure.width * 1pt, height: figure.height * 1pt, {
  if "svg" in figure { place(image(bytes(figure.svg), format: "svg", width: 100%, height: 100%)) }
  for label in figure.labels {
    let line = text(
      label.text, size: label.size * 1pt, fill: rgb(label.colour), weight: label.weight,
      dir: if label.rtl { rtl } else { ltr }, top-edge: "baseline",
    )
    context {
      let width = measure(line).width
      let share = calc.min(label.room * 1pt / calc.max(width, 1pt), 1)
      let squeezed = scale(x: share * 100%, origin: left, box(width: width + 1pt, line))
      place(top + left, dx: label.x * 1pt - label.align * share * width, dy: label.y * 1pt, squeezed)
    }
  }
})

#let fitted(figure) = layout(room => {
  let share = calc.min(room.width / (figure.width * 1pt), 460pt / (figure.height * 1pt))
  align(center, scale(share * 100%, reflow: true, drawn(figure)))
})

#let tabulated(steps) = text(size: 9.5pt, table(
  columns: (auto,) * (steps.header.len() - steps.lists) + (1fr,) * steps.lists,
  align: steps.alignment.clusters().map(side => if side == "r" { right } else { left }),
  stroke: (x, y) => (bottom: if y == 0 { 0.8pt } else { 0.3pt + gray }),
  table.header(..steps.header.map(strong)),
  ..steps.rows.join().map(cell => if type(cell) == array { cell.map(box).join("; ") } else { cell }),
))

#for sheet in json(bytes(sys.inputs.sheets)) {
  if "figure" in sheet and "heading" not in sheet {
    let size = (width: sheet.figure.width * 1pt, height: sheet.figure.height * 1pt)
    page(..size, margin: 0pt, fill: none, drawn(sheet.figure))
  } else {
    page(paper: "a4", margin: 2cm, {
      if "heading" in sheet { block(below: 14pt, heading(sheet.heading)) }
      for line in sheet.at("lead", default: ()) { par(line) }
      if "figure" in sheet { fitted(sheet.figure) }
      if "table" in sheet { tabulated(sheet.table) }
      for note in sheet.at("notes", default: ()) { par(note) }
    })
  }
}

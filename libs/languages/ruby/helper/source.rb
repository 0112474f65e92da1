# frozen_string_literal: true

# A parsed file, and the places in it.
class Source
  MARK = "\uFEFF".b

  # `shift` is the number of bytes that come before the parsed text.
  attr_reader :tree, :shift

  def initialize(bytes)
    @bytes = bytes.delete_prefix(MARK)
    @shift = bytes.bytesize - @bytes.bytesize
    @result = Prism.parse(@bytes.dup.force_encoding(Encoding::UTF_8))
    @tree = @result.value
    @starts = @result.source.offsets
    @ascii = @bytes.ascii_only?
    @last = 0
  end

  def problems
    @result.errors.first(1).map { |error| [error.location.start_line, text(error.message)] }
  end

  # Most places are asked for in order, so the last line is tried first.
  def line(offset)
    unless @starts[@last] <= offset && offset < (@starts[@last + 1] || 0)
      @last = (@starts.bsearch_index { |start| start > offset } || @starts.size) - 1
    end
    @last + 1
  end

  # A line, and a column that counts characters.
  def place(offset)
    number = line(offset)
    start = @starts[number - 1]
    return [number, offset - start + 1] if @ascii

    [number, @bytes.byteslice(start...offset).force_encoding(@result.encoding).size + 1]
  end

  def written?(name, offset)
    @bytes.byteslice(offset, name.name.bytesize) == name.name.b
  end

  # A symbol or a string of the file, in UTF-8.
  def text(value)
    string = value.is_a?(Symbol) ? value.name : value
    string.ascii_only? ? string : string.encode(Encoding::UTF_8, invalid: :replace, undef: :replace).scrub
  end
end

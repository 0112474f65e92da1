# frozen_string_literal: true

# Reads Ruby sources with Prism, and runs none. Each line of the input is a request.

# This comes first, so that it sees Ruby before any library has added to it.
require_relative 'library'
LIBRARY = Library.describe

require 'json'
require 'prism'
require_relative 'outline'
require_relative 'reader'
require_relative 'source'

def read(request, name, path)
  source = Source.new(File.binread(path))
  return Outline.new(source).to_h if request['wantsOutline']
  return { file: name, problems: source.problems } if source.problems.any?

  Reader.new(source, name, request['wantsNames']).facts.merge(file: name)
rescue SystemStackError
  { file: name, problems: [[1, 'it is nested too deeply']], definitions: [], spans: [], shape: '' }
end

$stdin.set_encoding(Encoding::UTF_8)
$stdout.binmode
$stdin.each_line do |line|
  request = JSON.parse(line)
  puts JSON.generate(LIBRARY) if request['wantsLibrary']
  request['files']&.each { |name, path| puts JSON.generate(read(request, name, path)) }
  puts '"done"'
  $stdout.flush
end

# frozen_string_literal: true

# Loads every file of a library, and prints what Ruby itself then says, one fact on each line.
# Usage: ruby --disable-gems -Ilib loaded.rb ENTRY

require 'prism'

ROOT = "#{Dir.pwd}/".freeze
BODIES = {} # rubocop:disable Style/MutableConstant
LOADS = [] # rubocop:disable Style/MutableConstant

def own(path) = path&.start_with?(ROOT) ? path.delete_prefix(ROOT) : nil

def note(place, feature)
  LOADS << [own(place.absolute_path), own($LOAD_PATH.resolve_feature_path(feature.to_s)&.last)]
end

# Notes each load, also that of a file which is loaded already.
module Watch
  def require(feature)
    place = caller_locations(1, 1).first
    # Ruby calls this for an autoload too, from wherever the constant is first named.
    note(place, feature) if own(place.absolute_path) && File.readlines(place.path)[place.lineno - 1].match?(/require\b/)
    super
  end

  def require_relative(feature)
    place = caller_locations(1, 1).first
    path = File.expand_path(feature, File.dirname(place.absolute_path))
    note(place, path)
    require path
  end
end

# Notes each file that is to be loaded on demand.
module WatchModule
  def autoload(name, feature)
    note(caller_locations(1, 1).first, feature)
    super
  end
end

Object.prepend(Watch)
Module.prepend(WatchModule)
TracePoint.new(:class) { |point| BODIES[[point.path, point.lineno]] = point.binding }.enable

def attempt
  yield
rescue ScriptError, StandardError, SystemExit
  nil
end

# The module that holds the constant, as Ruby finds it from the body of a class.
def holder(node, body)
  return node.parent ? body.eval(node.parent.full_name) : Object if node.is_a?(Prism::ConstantPathNode)

  nesting = body.eval('::Module.nesting')
  nesting.find { |one| one.const_defined?(node.name, false) } || nesting.first || Object
end

def report(node, path, body)
  name = node.is_a?(Prism::ConstantPathNode) ? node.name_loc : node.location
  place = attempt { holder(node, body).tap { body.eval(node.full_name) }.const_source_location(node.name) }
  return unless place

  target = own(place.first) ? "#{own(place.first)}:#{place.last}" : 'outside'
  puts "constant #{own(path)}:#{name.start_line}:#{name.start_character_column + 1} #{target}"
end

def walk(node, path, body)
  report(node, path, body) if node.is_a?(Prism::ConstantReadNode) || node.is_a?(Prism::ConstantPathNode)
  opens = %i[class_node module_node singleton_class_node].include?(node.type)
  declared = opens ? node.respond_to?(:constant_path) && node.constant_path : node.respond_to?(:target) && node.target
  node.compact_child_nodes.each do |child|
    inner = opens && child.equal?(node.body) ? BODIES[[path, node.location.start_line]] : body
    walk(child, path, inner) if inner && !child.equal?(declared)
  end
end

require ARGV.first
Dir["#{ROOT}lib/**/*.rb"].each { |path| attempt { require path } }
files = $LOADED_FEATURES.select { |path| own(path) }
files.each do |path|
  puts "file #{own(path)}"
  walk(Prism.parse_file(path).value, path, TOPLEVEL_BINDING)
end
LOADS.uniq.each { |pair| puts "load #{pair.join(' ')}" if pair.all? }

# frozen_string_literal: true

# Works out a string that is made of literals and of the file's own path.
class Paths
  # The fixture stands here, so deep that no path climbs out of the top.
  ROOT = "#{'/fixture-oracle' * 16}/fixture".freeze

  # The block gives the scopes that may hold the variable or the constant of a node, the nearest first.
  def initialize(source, file, &scopes)
    @scopes = scopes
    @source = source
    @file = "#{ROOT}/#{file}"
    @variables = {}
  end

  # From now on a variable or a constant has this value. A second assignment makes it unknown.
  def assign(target, node)
    key = keys(target).first
    @variables[key] = @variables.key?(key) ? nil : value(node)
  end

  # `./` starts a path from the fixture's folder, and `/` one that leaves it.
  def shown(path, relative: false)
    return path unless relative || path.start_with?('/')

    whole = "#{expand(path, File.dirname(@file))}/"
    whole.start_with?("#{ROOT}/") ? ".#{whole.delete_prefix(ROOT).chomp('/')}" : '/'
  end

  def value(node)
    case node
    when Prism::StringNode then @source.text(node.unescaped)
    when Prism::SourceFileNode then @file
    when Prism::InterpolatedStringNode then values(node.parts)&.join
    when Prism::EmbeddedStatementsNode then value(node.statements)
    when Prism::ParenthesesNode then value(node.body)
    when Prism::StatementsNode then value(node.body.first) if node.body.one?
    when Prism::LocalVariableReadNode, Prism::ConstantReadNode then @variables[keys(node).find { @variables.key?(_1) }]
    when Prism::CallNode then call(node)
    end
  end

  private

  def keys(node) = @scopes.call(node).map { |scope| [scope, node.name] }

  def values(nodes)
    all = nodes.map { |node| value(node) }
    all if all.all? && all.none? { |one| one.include?("\0") }
  end

  def call(node)
    receiver = node.receiver
    arguments = node.arguments&.arguments || []
    return File.dirname(@file) if node.name == :__dir__ && receiver.nil?
    return file_method(node.name, arguments) if receiver.is_a?(Prism::ConstantReadNode) && receiver.name == :File

    values([receiver, *arguments])&.join if %i[+ freeze to_s].include?(node.name)
  end

  def file_method(name, arguments)
    first, *rest = all = values(arguments)
    return unless first

    case name
    when :join then File.join(all)
    when :dirname then File.dirname(first) if rest.empty?
    when :expand_path, :absolute_path, :realpath then expand(first, expand(rest.first || '.', ROOT))
    end
  end

  # `File.expand_path` would look at the user's home, and on Windows at the drive.
  def expand(path, base)
    parts = (path.start_with?('/', '~') ? path : "#{base}/#{path}").split('/') - ['', '.']
    "/#{parts.each_with_object([]) { |part, kept| part == '..' ? kept.pop : kept << part }.join('/')}"
  end
end

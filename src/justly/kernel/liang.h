/* Matching hyphenation patterns that Python has read. This mirrors liang.py. */

#define LONGEST_WORD 400

typedef struct {
    uint32_t parent, letter; /* of the step that leads here; the root is 0 */
    uint32_t levels;         /* where those of the pattern that ends here start, or 0 */
} Node;

typedef struct {
    uint32_t mask;
    Node *nodes; /* a trie in a hash table: a node's number is one more than its index */
    uint8_t *levels;
} Patterns;

static inline Node *
find_node(const Patterns *patterns, uint32_t parent, uint32_t letter)
{
    uint32_t index = (uint32_t)(((uint64_t)parent << 21 | letter) * 0x9E3779B97F4A7C15u >> 32);
    for (;; index++) {
        Node *node = &patterns->nodes[index & patterns->mask];
        if (!node->letter || (node->parent == parent && node->letter == letter))
            return node;
    }
}

static void
free_patterns(PyObject *capsule)
{
    PyMem_Free(PyCapsule_GetPointer(capsule, "justly.patterns"));
}

static PyObject *
compile_patterns(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *text;
    if (!PyArg_ParseTuple(args, "U", &text))
        return NULL;
    size_t length = (size_t)PyUnicode_GET_LENGTH(text), count = 16;
    if (length > MAX_SIZE)
        return PyErr_Format(PyExc_ValueError, "the patterns are out of range");
    while (count <= length)
        count *= 2;
    Patterns *patterns = PyMem_Calloc(1, sizeof *patterns + count * sizeof(Node) + length + 2);
    if (!patterns)
        return PyErr_NoMemory();
    *patterns = (Patterns){(uint32_t)count - 1, (Node *)(patterns + 1), NULL};
    patterns->levels = (uint8_t *)(patterns->nodes + count);
    Node *node = NULL;
    uint32_t first = 1, place = 1;
    for (size_t i = 0; i <= length; i++) {
        Py_UCS4 c = i < length ? PyUnicode_READ_CHAR(text, (Py_ssize_t)i) : '\n';
        if (c == '\n') {
            if (node)
                node->levels = first;
            node = NULL, first = ++place;
        } else if (c >= '0' && c <= '9') {
            patterns->levels[place] = (uint8_t)Py_MAX(patterns->levels[place], c - '0');
        } else {
            uint32_t parent = node ? (uint32_t)(node - patterns->nodes) + 1 : 0;
            node = find_node(patterns, parent, c + 1);
            node->parent = parent, node->letter = c + 1, place++;
        }
    }
    PyObject *capsule = PyCapsule_New(patterns, "justly.patterns", free_patterns);
    if (!capsule)
        PyMem_Free(patterns);
    return capsule;
}

static PyObject *
mark_syllables(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *capsule, *word;
    int left, right;
    if (!PyArg_ParseTuple(args, "OiiU", &capsule, &left, &right, &word))
        return NULL;
    const Patterns *patterns = PyCapsule_GetPointer(capsule, "justly.patterns");
    if (!patterns)
        return NULL;
    Py_ssize_t length = PyUnicode_GET_LENGTH(word);
    if (length > LONGEST_WORD || left < 1 || right < 1)
        return PyErr_Format(PyExc_ValueError, "the word or its margins are out of range");
    uint8_t levels[LONGEST_WORD + 3];
    char marks[LONGEST_WORD];
    memset(levels, 0, (size_t)length + 3);
    for (Py_ssize_t start = 0; start < length + 2; start++) {
        uint32_t parent = 0;
        for (Py_ssize_t at = start; at < length + 2; at++) {
            Py_UCS4 c = at && at <= length ? PyUnicode_READ_CHAR(word, at - 1) : '.';
            const Node *node = find_node(patterns, parent, c + 1);
            if (!node->letter)
                break;
            for (Py_ssize_t i = 0; node->levels && i <= at - start + 1; i++)
                levels[start + i] = Py_MAX(levels[start + i], patterns->levels[node->levels + i]);
            parent = (uint32_t)(node - patterns->nodes) + 1;
        }
    }
    for (Py_ssize_t at = 1; at <= length; at++)
        marks[at - 1] = at >= left && at <= length - right && levels[at + 1] % 2 ? BREAK | SPLIT | MARK : 0;
    return PyBytes_FromStringAndSize(marks, length);
}

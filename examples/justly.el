;;; justly.el --- Justify text with justly  -*- lexical-binding: t -*-

(defun justly-region (start end)
  "Justify the paragraphs that touch START to END, or the one at point.
If justly fails, the text stays as it is."
  (interactive (if (use-region-p)
                   (list (region-beginning) (region-end))
                 (list (point) (point))))
  (save-restriction
    (widen)
    (let ((lines (format "%d-%d" (line-number-at-pos start)
                         (line-number-at-pos (max start (1- end)))))
          (name (and buffer-file-name (list "--stdin-filename" buffer-file-name)))
          (result (generate-new-buffer " *justly*"))
          (coding-system-for-read 'utf-8-unix)
          (coding-system-for-write 'utf-8-unix))
      (unwind-protect
          (if (eq 0 (apply #'call-process-region nil nil "justly" nil result nil
                           "-q" "--lines" lines name))
              (replace-buffer-contents result)
            (error "%s" (with-current-buffer result
                          (car (last (split-string (buffer-string) "\n" t))))))
        (kill-buffer result)))))

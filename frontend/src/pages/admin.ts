import "../features/admin/admin.css";
